package model_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"os"
	"path/filepath"

	"texsmith/codec/game"
	"texsmith/codec/game/shred"
	"texsmith/codec/pixel"
	"texsmith/model"
	"texsmith/model/importer"
	"texsmith/resources"
)

// sample returns a scratch copy of the made-up SHRED.
func sample() (dir string, remove func()) {
	scratch, err := os.MkdirTemp("", "example")
	if err == nil {
		err = os.CopyFS(scratch, resources.Samples)
	}
	if err != nil {
		log.Fatal(err)
	}
	return filepath.Join(scratch, "shred"), func() { os.RemoveAll(scratch) }
}

// A texture is replaced in every copy, and the game is then restored.
func Example() {
	dir, remove := sample()
	defer remove()
	if err := paintAndRestore(context.Background(), dir); err != nil {
		fmt.Println(err)
	}
	// Output:
	// levels/textures/brick becomes 512×512 bc1, 10 mips
	// wrote levels/layers/park_night.pak
	// wrote levels/park.pak
	// restored 2 files
}

func paintAndRestore(ctx context.Context, dir string) error {
	w, err := model.Open(ctx, dir, model.Options{})
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Scan(ctx); err != nil {
		return err
	}
	brick, err := w.Catalog().Find(ctx, "levels/textures/brick")
	if err != nil {
		return err
	}
	// model.ReadSources reads such pictures from files.
	picture := pixel.Source{Name: "clear.png", Surface: pixel.FromImage(image.NewNRGBA(image.Rect(0, 0, 64, 64)))}
	imported, err := importer.Prepare(ctx, w.View(), brick, importer.Request{Sources: []pixel.Source{picture}, Encoding: importer.Encoding{Size: importer.KeepSize}})
	if err != nil {
		return err
	}
	fmt.Println(brick.ID, "becomes", imported.After.Desc)
	if err := w.Stage(ctx, imported); err != nil {
		return err
	}
	saved, err := w.Save(ctx)
	if err != nil {
		return err
	}
	for _, file := range saved.Files {
		fmt.Println("wrote", file.Name)
	}
	restored, err := w.RestoreAll(ctx)
	if err != nil {
		return err
	}
	fmt.Println("restored", len(restored.Files), "files")
	return nil
}

// A program names the games that it wants, its own among them.
func ExampleOptions_games() {
	dir, remove := sample()
	defer remove()
	w, err := model.Open(context.Background(), dir, model.Options{Games: []game.Game{shred.Game{}}})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer w.Close()
	fmt.Println(w.Source.Title())
	// Output: Tony Hawk: SHRED
}
