// Package sprite plays the animations of sprite sheets, whatever game they are from, and writes them as GIFs.
package sprite

import (
	"image"
	"slices"

	"texsmith/codec/surface"
	"texsmith/internal/collect"
)

const (
	// TicksPerSecond is the rate of every animation.
	TicksPerSecond = 60
	// MaxSide bounds the area that an animation covers.
	MaxSide = 4096
)

// Cell is an area of a sheet, and where its top left goes.
type Cell struct {
	From image.Rectangle
	At   image.Point
}

// Frame is a figure that is made of one sheet's cells, with later ones on top.
type Frame struct {
	Sheet int
	Cells []Cell
}

// Step shows a frame for some ticks.
type Step struct {
	Frame *Frame // nil shows nothing
	Ticks int
	// A flip turns column or row c into -1-c. At is added after it.
	FlipX, FlipY bool
	At           image.Point
}

// Animation is one action in one facing.
type Animation struct {
	Action, Facing int
	Label          string // of the action; it may be empty
	// Steps are one pass. It goes on from the tick Loop.
	Steps []Step
	Loop  int
}

// Ticks returns the length of one pass.
func (a *Animation) Ticks() (ticks int) {
	for _, step := range a.Steps {
		ticks += step.Ticks
	}
	return ticks
}

// StepAt returns the index of the step that is shown some ticks after the start.
func (a *Animation) StepAt(tick int) int {
	if pass := a.Ticks(); tick >= pass {
		tick = a.Loop + (tick-pass)%(pass-a.Loop)
	}
	step := 0
	for ; tick >= a.Steps[step].Ticks; step++ {
		tick -= a.Steps[step].Ticks
	}
	return step
}

// Sheets are the indexed pictures that frames refer to by number. One that the game lacks is nil.
type Sheets [2]*surface.Surface

// of returns a frame's sheet, or nil.
func (sheets Sheets) of(f *Frame) *surface.Surface {
	if f == nil || f.Sheet >= len(sheets) {
		return nil
	}
	return sheets[f.Sheet]
}

// cells returns the parts of a frame's cells that lie in its sheet.
func (sheets Sheets) cells(f *Frame) (cells []Cell) {
	sheet := sheets.of(f)
	for i := 0; sheet != nil && i < len(f.Cells); i++ {
		if from := f.Cells[i].From.Intersect(image.Rect(0, 0, sheet.Width, sheet.Height)); !from.Empty() {
			cells = append(cells, Cell{from, f.Cells[i].At})
		}
	}
	return cells
}

// place returns where an area of the step's frame is shown.
func (s Step) place(area image.Rectangle) image.Rectangle {
	if s.FlipX {
		area.Min.X, area.Max.X = -area.Max.X, -area.Min.X
	}
	if s.FlipY {
		area.Min.Y, area.Max.Y = -area.Max.Y, -area.Min.Y
	}
	return area.Add(s.At)
}

// Draw returns an area of what a step shows, with the palettes of its sheet.
func (sheets Sheets) Draw(s Step, area image.Rectangle) *surface.Surface {
	out := &surface.Surface{Desc: surface.FlatDesc(surface.P8, area.Dx(), area.Dy()), Data: make([]byte, area.Dx()*area.Dy())}
	sheet := sheets.of(s.Frame)
	if sheet == nil {
		out.Palettes = []surface.Palette{{{}}}
		return out
	}
	out.Palettes = sheet.Palettes
	for _, cell := range sheets.cells(s.Frame) {
		for y := range cell.From.Dy() {
			for x, slot := range sheet.Data[(cell.From.Min.Y+y)*sheet.Width+cell.From.Min.X:][:cell.From.Dx()] {
				if at := s.place(image.Rect(x, y, x+1, y+1).Add(cell.At)).Min; slot != 0 && at.In(area) {
					out.Data[(at.Y-area.Min.Y)*area.Dx()+at.X-area.Min.X] = slot
				}
			}
		}
	}
	return out
}

// Set is the animations that one sheet takes part in.
type Set struct {
	Animations []*Animation
	Sheets     Sheets
	// Own is that sheet's number.
	Own int
	// Cells are the areas of that sheet which the animations show, each once.
	Cells []image.Rectangle
}

// NewSet leaves out the animations that show nothing, or that pass MaxSide. It returns nil if none is left.
func NewSet(animations []*Animation, sheets Sheets, own int) *Set {
	set := &Set{Sheets: sheets, Own: own}
	measure := sheets.measurer()
	for _, a := range animations {
		if bounds := measure(a); !bounds.Empty() && max(bounds.Dx(), bounds.Dy()) <= MaxSide {
			set.Animations = append(set.Animations, a)
		}
	}
	if set.Animations == nil {
		return nil
	}
	frames, areas := map[*Frame]bool{}, map[image.Rectangle]bool{}
	for _, a := range set.Animations {
		for _, step := range a.Steps {
			if !frames[step.Frame] {
				frames[step.Frame], set.Cells = true, append(set.Cells, set.CellsOf(step.Frame)...)
			}
		}
	}
	set.Cells = slices.DeleteFunc(set.Cells, func(area image.Rectangle) (seen bool) {
		seen, areas[area] = areas[area], true
		return seen
	})
	return set
}

// With returns the sheets with another version of the set's own. The other one follows it in any palettes that they shared.
func (s *Set) With(version *surface.Surface) Sheets {
	sheets := s.Sheets
	if other := sheets[1-s.Own]; other != nil && slices.EqualFunc(other.Palettes, sheets[s.Own].Palettes, slices.Equal) {
		recoloured := *other
		recoloured.Palettes, sheets[1-s.Own] = version.Palettes, &recoloured
	}
	sheets[s.Own] = version
	return sheets
}

// Find returns nil if the set has no such animation.
func (s *Set) Find(action, facing int) *Animation {
	if at := slices.IndexFunc(s.Animations, func(a *Animation) bool { return a.Action == action && a.Facing == facing }); at >= 0 {
		return s.Animations[at]
	}
	return nil
}

// CellsOf returns the areas of the set's own sheet that a frame shows.
func (s *Set) CellsOf(f *Frame) []image.Rectangle {
	if f == nil || f.Sheet != s.Own {
		return nil
	}
	return collect.Map(s.Sheets.cells(f), func(cell Cell) image.Rectangle { return cell.From })
}

// Bounds returns the smallest area that holds every visible pixel of an animation.
func (sheets Sheets) Bounds(a *Animation) image.Rectangle { return sheets.measurer()(a) }

// measurer returns Bounds, for animations that share their frames.
func (sheets Sheets) measurer() func(*Animation) image.Rectangle {
	known := map[*Frame]image.Rectangle{}
	return func(a *Animation) (bounds image.Rectangle) {
		for _, step := range a.Steps {
			visible, ok := known[step.Frame]
			if !ok {
				for _, cell := range sheets.cells(step.Frame) {
					visible = visible.Union(visiblePart(sheets.of(step.Frame), cell.From).Add(cell.At.Sub(cell.From.Min)))
				}
				known[step.Frame] = visible
			}
			bounds = bounds.Union(step.place(visible))
		}
		return bounds
	}
}

func visiblePart(sheet *surface.Surface, area image.Rectangle) (visible image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, left, right := sheet.Data[y*sheet.Width:], area.Min.X, area.Max.X
		for left < right && row[left] == 0 {
			left++
		}
		for left < right && row[right-1] == 0 {
			right--
		}
		visible = visible.Union(image.Rect(left, y, right, y+1))
	}
	return visible
}
