package native

import (
	"runtime"

	"golang.org/x/sys/windows"
)

var (
	ole32           = windows.NewLazySystemDLL("ole32.dll")
	oleInitialize   = ole32.NewProc("OleInitialize")
	oleUninitialize = ole32.NewProc("OleUninitialize")
)

// WithCOM runs call in a single-threaded apartment, which the folder dialog and ShellExecute need; the dialog's drag and drop needs OLE too.
// The apartment ends with the call, since one that stays must go on answering messages.
func WithCOM(call func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if result, _, _ := oleInitialize.Call(0); int32(result) >= 0 {
		defer func() { _, _, _ = oleUninitialize.Call() }() // it has no result
	}
	call()
}
