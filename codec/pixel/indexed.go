package pixel

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"

	"texsmith/codec/internal/resample"
	"texsmith/codec/surface"
)

// sheetImport is a Job whose target holds palette slots.
type sheetImport struct {
	builder
	wanted  []byte       // the source as RGBA
	tables  []*slotTable // one for each of Previous's palettes
	offered int          // how many slots a new pixel may choose from
}

func buildIndexed(ctx context.Context, job Job) (*Result, error) {
	if job.Previous == nil && job.Source.Desc == job.Target {
		wanted, err := toRGBA(ctx, job.Source, Look{})
		return &Result{Surface: job.Source, Wanted: wanted, PSNR: math.Inf(1), Verbatim: true}, err
	}
	switch target := job.Target; {
	case job.Previous == nil || !job.Previous.Format.Indexed():
		return nil, fmt.Errorf("%s needs the palettes of a sprite sheet: choose another format", target.Format)
	case target != job.Previous.Desc || target.Kind != surface.Flat || target.Mips != 1:
		return nil, fmt.Errorf("a sprite sheet stays %s, and cannot become %s", job.Previous.Desc, target)
	case !sameSize(job.Source.Desc, target):
		return nil, fmt.Errorf("a sprite sheet cannot be resampled: the picture is %s and must be %s", job.Source.Dimensions(), target.Dimensions())
	}
	if _, err := slotColours(job.Previous, job.Palette); err != nil {
		return nil, err
	}
	wanted, err := toRGBA(ctx, levelOf(job.Source, 0), Look{})
	if err != nil {
		return nil, err
	}
	s := &sheetImport{builder: builder{Job: job}, wanted: wanted.Data, offered: min(len(job.Previous.Palettes[job.Palette]), job.slotLimit())}
	for i := range job.Previous.Palettes {
		table, _ := slotColours(job.Previous, i) // fails only for a palette that is not there
		s.tables = append(s.tables, table)
	}
	slots, exact := s.chooseSlots()
	sheet := *job.Previous
	sheet.Data = slots
	shown := resample.NewLevel(sheet.Width, sheet.Height, 1)
	s.tables[job.Palette].unpack(shown.Data, slots)
	s.result.Surface, s.result.Wanted, s.result.PSNR = &sheet, shown, math.Inf(1)
	s.result.Verbatim = exact || bytes.Equal(slots, job.Previous.Data)
	if !exact {
		s.result.Wanted, s.result.PSNR = wanted, decibels(squaredError(wanted.Data, shown.Data, true), len(shown.Data))
	}
	return &s.result, nil
}

func (j Job) slotLimit() int {
	if j.Target.Format == surface.P4 {
		return 16
	}
	return 256
}

// chooseSlots reports exact where the slots came as they are, with no colour matched.
func (s *sheetImport) chooseSlots() (slots []byte, exact bool) {
	if s.Source.Format.Indexed() {
		if slots = s.Source.LevelData(0, 0); s.takesSlots(slots) {
			return slices.Clone(slots), true
		}
	}
	if s.showsAs(s.Previous.Data) {
		return slices.Clone(s.Previous.Data), true
	}
	slots, strangers := s.matchColours()
	s.warnOfStrangers(strangers)
	return slots, false
}

// takesSlots decides whether an indexed source's slots mean what the sheet's do.
func (s *sheetImport) takesSlots(slots []byte) bool {
	room := 0
	for _, palette := range s.Previous.Palettes {
		room = min(max(room, len(palette)), s.slotLimit())
	}
	for i, slot := range slots {
		if int(slot) >= room && slot != s.Previous.Data[i] {
			s.warn("The picture uses slot %d and the sheet has only %d, so its colours were matched to the palette instead.", slot, room)
			return false
		}
	}
	if s.showsAs(slots) {
		return true
	}
	// Some editors sort or shorten a palette when they save, and a stray colour does not change that.
	matched, strangers := s.matchColours()
	foreign, shown := 0, len(matched)-bytes.Count(matched, []byte{0})
	for _, pixels := range strangers {
		foreign += pixels
	}
	if 2*foreign <= shown && countEqual(matched, s.Previous.Data) > countEqual(slots, s.Previous.Data) {
		s.warn("The picture has the sheet's colours in other slots, so it was matched by colour.")
		return false
	}
	s.warn("The picture's palette is not one of the sheet's. Only its slots are imported, so the game shows other colours.")
	return true
}

// showsAs reports whether the slots look like the source in any of the sheet's palettes.
func (s *sheetImport) showsAs(slots []byte) bool {
	return slices.ContainsFunc(s.tables, func(table *slotTable) bool {
		for i, slot := range slots {
			if !looksAlike(le.Uint32(s.wanted[4*i:]), table[slot]) {
				return false
			}
		}
		return true
	})
}

func looksAlike(a, b uint32) bool { return a == b || (a|b)&opaque == 0 }

func countEqual(a, b []byte) (count int) {
	for i := range a {
		if a[i] == b[i] {
			count++
		}
	}
	return count
}
