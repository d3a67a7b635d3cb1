package pixel

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"texsmith/codec/surface"
	"texsmith/internal/collect"
)

// sheetImport is a Job whose target holds palette slots.
type sheetImport struct {
	builder
	wanted []byte       // the source as RGBA; read-only
	tables []*slotTable // one for each of Previous's palettes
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
	case !job.Source.SameSize(target):
		return nil, fmt.Errorf("a sprite sheet cannot be resampled: the picture is %s and must be %s",
			job.Source.Dimensions(), target.Dimensions())
	}
	if _, err := slotColours(job.Previous, job.Palette); err != nil {
		return nil, err
	}
	wanted, err := toRGBA(ctx, levelOf(job.Source, 0), Look{})
	if err != nil {
		return nil, err
	}
	s := &sheetImport{builder: builder{Job: job}, wanted: wanted.Data}
	for i := range job.Previous.Palettes {
		table, _ := slotColours(job.Previous, i) // fails only for a palette that is not there
		s.tables = append(s.tables, table)
	}
	sheet := *job.Previous
	slots, matched := s.chooseSlots()
	sheet.Data = slots
	shown := &surface.Surface{Desc: wanted.Desc, Data: make([]byte, len(wanted.Data))}
	s.result.Surface, s.result.Wanted, s.result.PSNR = &sheet, shown, math.Inf(1)
	s.result.Verbatim = matched == nil || bytes.Equal(slots, job.Previous.Data)
	if matched != nil && len(matched.strangers) > 0 {
		s.tables[matched.palette].unpack(shown.Data, slots)
		s.result.Wanted = &surface.Surface{Desc: shown.Desc, Data: matched.wanted}
		s.result.PSNR = decibels(float64(squaredError(matched.wanted, shown.Data, true)), len(shown.Data))
	} else {
		s.tables[job.Palette].unpack(shown.Data, slots)
	}
	return &s.result, nil
}

// chooseSlots also returns the match that gave them, or nil where they came as they are.
func (s *sheetImport) chooseSlots() ([]byte, *colourMatch) {
	var own []byte
	if s.Source.Format.Indexed() && s.fits(s.Source.LevelData(0, 0)) {
		own = slices.Clone(s.Source.LevelData(0, 0))
	}
	if own != nil && s.hasSheetsColours(own, 0) {
		s.warnOfSlotZero(own)
		return own, nil
	}
	if own == nil && s.showsAs(s.Previous.Data) {
		return slices.Clone(s.Previous.Data), nil
	}
	matched := s.matchColours()
	switch {
	case own == nil:
	case s.wasReordered(own, matched):
		s.warn("The picture has the sheet's colours in other slots, so it was matched by colour.")
	case s.hasSheetsColours(own, drift):
		s.warnOfSlotZero(own)
		return own, nil
	default:
		s.warn("The picture's palette is not one of the sheet's. " +
			"Only its slots are imported, so the game shows other colours.")
		return own, nil
	}
	s.warnOfMatch(matched)
	return matched.slots, matched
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

// colourMatch is a picture read by its colours, as slots of a sheet.
type colourMatch struct {
	slots      []byte
	palette    int
	background background
	wanted     []byte  // the picture without its background
	strangers  []tally // the colours that the palette lacks
	foreign    int     // the pixels that are not even near a colour of the palette
}

// matchColours gives each pixel its nearest slot. A pixel keeps its slot while that gives the
// same colour, since slots that are alike in this palette differ in others.
func (s *sheetImport) matchColours() *colourMatch {
	seen := takeCensus(s.wanted, s.Previous.Data)
	m := &colourMatch{slots: slices.Clone(s.Previous.Data), wanted: s.wanted}
	m.background = s.findBackground(seen)
	m.palette = s.paintedPalette(seen, m.background)
	table := s.tables[m.palette]
	offered := table[:s.offered(m.palette)]
	returned := seen.returnedColours(table, offered)
	unchanged := func(colour uint32, old byte) bool { return looksAlike(colour, table[old]) || colour == returned[old] }
	set := seen.colourSet
	if m.background.found() {
		m.wanted = s.clearBackground(&m.background, unchanged)
		set.addHoles(m.wanted)
	}
	nearest, strangers := nearestSlots(offered, set.colours), make([]int32, len(set.colours))
	for i, slot := range m.slots {
		colour, number := le.Uint32(m.wanted[4*i:]), set.numbers[i]
		if !unchanged(colour, slot) && !looksAlike(table[nearest[number]], table[slot]) {
			slot = nearest[number]
		}
		m.slots[i] = slot
		if !looksAlike(colour, table[slot]) {
			strangers[number]++
		}
		if !within(colour, table[slot], drift) {
			m.foreign++
		}
	}
	m.strangers = set.tallies(strangers)
	return m
}

// offered is how many of a palette's slots a new pixel may choose from.
func (s *sheetImport) offered(palette int) int {
	return min(len(s.Previous.Palettes[palette]), s.Target.Format.Slots())
}

func (s *sheetImport) warnOfMatch(m *colourMatch) {
	if m.palette != s.Palette {
		s.warn("The picture has the colours of palette %d, so it was matched to that one.", m.palette)
	}
	if m.background.found() {
		s.warnOfBackground(m.background)
	}
	if len(m.strangers) == 0 {
		return
	}
	const named = 5
	colours, pixels := m.strangers, pixelsOf(m.strangers)
	list := strings.Join(collect.Map(commonest(colours, named), func(c tally) string { return colourName(c.colour) }), ", ")
	if len(colours) > named {
		list += fmt.Sprintf(" and %d more", len(colours)-named)
	}
	s.warn("Not in palette %d, and given the nearest colour in %d of the pixels: %s.", m.palette, pixels, list)
	for i, table := range s.tables {
		lacks := func(c tally) bool { return !slices.Contains(table[:s.Target.Format.Slots()], c.colour) }
		if i != m.palette && !slices.ContainsFunc(colours, lacks) {
			s.warn("Palette %d has those colours: choose it if the picture was painted with it.", i)
			return
		}
	}
}
