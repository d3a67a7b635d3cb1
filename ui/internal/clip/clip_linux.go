package clip

// GTK is used because X11 passes anything over 256 KiB in pieces, which the Go libraries do not know.

// #cgo pkg-config: gtk+-3.0
// #include <gtk/gtk.h>
//
// // GDK opens no display of a kind that GDK_BACKEND leaves out. Programs that Go starts still get the user's value.
// static void allow_x11(void) { g_setenv("GDK_BACKEND", "x11", TRUE); }
//
// // The window is on X11 even where GTK's own display is Wayland, which would give the clipboard only to a focused window.
// static GtkClipboard *open_clipboard(void) {
// 	GdkDisplay *display = gtk_init_check(NULL, NULL) ? gdk_display_open(g_getenv("DISPLAY")) : NULL;
// 	return display ? gtk_clipboard_get_for_display(display, GDK_SELECTION_CLIPBOARD) : NULL;
// }
import "C"

import (
	"errors"
	"image"
	"net/url"
	"sync"
	"unsafe"

	"texsmith/ui/internal/native"
)

// Changing the C environment is safe only while no other thread reads it.
func init() { C.allow_x11() }

var clipboard = sync.OnceValue(func() *C.GtkClipboard { return C.open_clipboard() })

func use(call func(*C.GtkClipboard) error) (err error) {
	native.Do(func() {
		err = errors.New("the system's clipboard cannot be reached")
		if board := clipboard(); board != nil {
			err = call(board)
		}
	})
	return err
}

func read() (content Content, err error) {
	err = use(func(board *C.GtkClipboard) error {
		if content.Picture = readPicture(board); content.Picture == nil {
			content.Files = readFiles(board)
		}
		return nil
	})
	return content, err
}

func readPicture(board *C.GtkClipboard) *image.NRGBA {
	pasted := C.gtk_clipboard_wait_for_image(board)
	if pasted == nil {
		return nil
	}
	defer C.g_object_unref(C.gpointer(pasted))
	withAlpha := C.gdk_pixbuf_add_alpha(pasted, C.FALSE, 0, 0, 0)
	if withAlpha == nil {
		return nil
	}
	defer C.g_object_unref(C.gpointer(withAlpha))
	from := view(withAlpha)
	picture := image.NewNRGBA(from.Rect)
	copyRows(picture, from)
	return picture
}

func readFiles(board *C.GtkClipboard) (files []string) {
	uris := C.gtk_clipboard_wait_for_uris(board)
	if uris == nil {
		return nil
	}
	defer C.g_strfreev(uris)
	for _, uri := range unsafe.Slice(uris, C.g_strv_length(uris)) {
		if parsed, err := url.Parse(C.GoString(uri)); err == nil && parsed.Scheme == "file" {
			files = append(files, parsed.Path)
		}
	}
	return files
}

func write(picture *image.NRGBA) error {
	return use(func(board *C.GtkClipboard) error {
		copied := C.gdk_pixbuf_new(C.GDK_COLORSPACE_RGB, C.TRUE, 8, C.int(picture.Rect.Dx()), C.int(picture.Rect.Dy()))
		if copied == nil {
			return errors.New("the picture is too large for the clipboard")
		}
		defer C.g_object_unref(C.gpointer(copied))
		copyRows(view(copied), picture)
		C.gtk_clipboard_set_image(board, copied)
		return nil
	})
}

// view shares the pixels of a pixbuf with alpha.
func view(pixbuf *C.GdkPixbuf) *image.NRGBA {
	return &image.NRGBA{
		Pix:    unsafe.Slice((*byte)(C.gdk_pixbuf_get_pixels(pixbuf)), C.gdk_pixbuf_get_byte_length(pixbuf)),
		Stride: int(C.gdk_pixbuf_get_rowstride(pixbuf)),
		Rect:   image.Rect(0, 0, int(C.gdk_pixbuf_get_width(pixbuf)), int(C.gdk_pixbuf_get_height(pixbuf))),
	}
}

func copyRows(dst, src *image.NRGBA) {
	for y := range src.Rect.Dy() {
		copy(dst.Pix[y*dst.Stride:][:4*src.Rect.Dx()], src.Pix[y*src.Stride:])
	}
}
