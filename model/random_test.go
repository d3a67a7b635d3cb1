package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"texsmith/codec/surface"
)

// version is a picture in the stack that docs/mods.md describes. The user's own has no mod.
type version struct {
	mod     string
	picture *surface.Surface
}

func TestRandomEditsAndModsFollowTheirStacks(t *testing.T) {
	eachSample(t, func(t *testing.T, sample, first, second string) {
		w, stacks := openSample(t, sample), map[string][]version{}
		contents, files := map[string][]string{"A": {first}, "B": {first, second}, "C": {second}}, map[string]string{}
		pictures := map[[2]string]*surface.Surface{}
		for mod, ids := range contents {
			var theirs *Workspace
			files[mod], theirs = author(t, sample, mod, int(mod[0]), ids...)
			for _, id := range ids {
				pictures[[2]string{mod, id}], pictures[[2]string{"", id}] = load(t, theirs, id), load(t, w, id)
			}
		}
		random, story := rand.New(rand.NewPCG(1, 1)), ""
		for step := range 30 {
			mod, id := string(rune('A'+random.IntN(3))), []string{first, second}[random.IntN(2)]
			switch act := random.IntN(6); {
			case act == 0 && find(t, w, id).Modified:
				story += " restore:" + id
				restore(t, w, id)
				stacks[id] = nil
			case act <= 1:
				story += " edit:" + id
				if top := len(stacks[id]) - 1; top >= 0 && stacks[id][top].mod == "" {
					stacks[id] = stacks[id][:top]
				}
				stacks[id] = append(stacks[id], version{"", paintAndSave(t, w, id, step)})
			case w.textures.Current().Saved().ModIndex(mod) >= 0:
				story += " -" + mod
				must(w.RemoveMod(t.Context(), mod))
				for id := range stacks {
					stacks[id] = slices.DeleteFunc(stacks[id], func(v version) bool { return v.mod == mod })
				}
			default:
				plan, keep := must(w.ReadMod(t.Context(), files[mod])), act == 2
				story += fmt.Sprintf(" +%s(keep=%t)", mod, keep)
				for i, row := range plan.Rows {
					at := len(stacks[row.ID])
					if plan.Rows[i].KeepPresent = keep; keep {
						at = max(at-1, 0)
					}
					stacks[row.ID] = slices.Insert(stacks[row.ID], at, version{mod, pictures[[2]string{mod, row.ID}]})
				}
				must(w.InstallMod(t.Context(), plan))
			}
			for id, stack := range stacks {
				want := pictures[[2]string{"", id}]
				if len(stack) > 0 {
					want = stack[len(stack)-1].picture
				}
				if !load(t, w, id).Equal(want) {
					t.Fatalf("%s is wrong after%s", id, story)
				}
			}
		}
		must(w.RestoreAll(t.Context()))
		wantOriginal(t, w, sample)
	})
}
