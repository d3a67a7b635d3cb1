package clip

import (
	"errors"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

const cfBitmap, cfDIB, cfDIBV5 = 2, 8, 17

var (
	user32, kernel32 = windows.NewLazySystemDLL("user32.dll"), windows.NewLazySystemDLL("kernel32.dll")

	openClipboard, closeClipboard = user32.NewProc("OpenClipboard"), user32.NewProc("CloseClipboard")
	nextFormat, getData           = user32.NewProc("EnumClipboardFormats"), user32.NewProc("GetClipboardData")
	globalLock, globalUnlock      = kernel32.NewProc("GlobalLock"), kernel32.NewProc("GlobalUnlock")
	globalSize, moveMemory        = kernel32.NewProc("GlobalSize"), kernel32.NewProc("RtlMoveMemory")
)

// readSystemPicture takes a bitmap's bytes as they are, since the clipboard library misreads masks, palettes and top-down rows.
func readSystemPicture() (Content, error) {
	var bitmap []byte
	if err := withClipboard(func() { bitmap = copiedBitmap() }); err != nil || len(bitmap) == 0 {
		return Content{}, err
	}
	return fromBitmap(bitmap)
}

// call is for functions whose result says whether they failed.
func call(proc *windows.LazyProc, args ...uintptr) uintptr {
	result, _, _ := proc.Call(args...)
	return result
}

// withClipboard waits a moment for its turn, since only one program at a time can have the clipboard open.
func withClipboard(use func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for tries := 0; call(openClipboard, 0) == 0; tries++ {
		if tries == 200 {
			return errors.New("another program keeps the clipboard open")
		}
		time.Sleep(10 * time.Millisecond)
	}
	defer call(closeClipboard)
	use()
	return nil
}

// copiedBitmap returns the kind of bitmap that was copied. Windows lists it before those that it can make from it, which may lack its alpha.
func copiedBitmap() []byte {
	for format := call(nextFormat, 0); format != 0; format = call(nextFormat, format) {
		switch format {
		case cfBitmap, cfDIB:
			return bytesOf(call(getData, cfDIB))
		case cfDIBV5:
			return bytesOf(call(getData, cfDIBV5))
		}
	}
	return nil
}

func bytesOf(handle uintptr) []byte {
	address := call(globalLock, handle)
	if address == 0 {
		return nil
	}
	defer call(globalUnlock, handle)
	data := make([]byte, call(globalSize, handle))
	_, _, _ = moveMemory.Call(uintptr(unsafe.Pointer(unsafe.SliceData(data))), address, uintptr(len(data))) // it returns nothing
	return data
}
