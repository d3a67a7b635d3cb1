package modal

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/ui/internal/style"
)

// SideWidth is that of the column of controls beside a dialog's pictures.
const SideWidth = 300

// Sections are groups of controls under headings, of which one at most is open.
type Sections struct {
	View *container.Scroll
	// OnOpened, unless nil, hears of the user's clicks on a heading.
	OnOpened func()

	all  []*Section
	list *fyne.Container
}

// Section is one of those groups.
type Section struct {
	owner   *Sections
	heading *fyne.Container
	arrow   *widget.Icon
	summary *Line
	body    *fyne.Container
	open    bool
}

// NewSections returns none yet.
func NewSections() *Sections {
	const barWidth = 10
	s := &Sections{list: style.Column(2)}
	s.View = container.NewVScroll(style.Inset(barWidth, 0, s.list))
	s.View.SetMinSize(fyne.NewSize(SideWidth, 0))
	return s
}

// Add appends a closed section with some rows.
func (s *Sections) Add(title string, rows ...fyne.CanvasObject) *Section {
	section := &Section{owner: s, arrow: widget.NewIcon(theme.MenuExpandIcon()), summary: NewSmallLine("", Info), body: style.Inset(4, 6, style.Column(6, rows...))}
	section.summary.Alignment, section.summary.Cut, section.body.Hidden = fyne.TextAlignTrailing, style.CutEnd, true
	name := Heading(title)
	button := style.NewChip("", nil, func() {
		if section.open {
			s.Open(nil)
		} else {
			s.Open(section)
		}
		if s.OnOpened != nil {
			s.OnOpened()
		}
	})
	words := style.Beside(theme.IconInlineSize()+2, section.arrow, style.Beside(name.fullWidth()+gap, name, section.summary))
	section.heading = container.NewStack(style.NewPanel(theme.ColorNameHeaderBackground, 5, button), style.Inset(4, 3, words))
	s.all, s.list.Objects = append(s.all, section), append(s.list.Objects, section.heading, section.body)
	return section
}

// Open opens a section, or none for nil, and closes the others.
func (s *Sections) Open(wanted *Section) {
	for _, section := range s.all {
		if section.open = section == wanted; section.open {
			section.arrow.SetResource(theme.MenuDropDownIcon())
		} else {
			section.arrow.SetResource(theme.MenuExpandIcon())
		}
		section.body.Hidden = !section.IsOpen()
	}
	s.View.Offset = fyne.Position{}
	s.View.Refresh()
}

// Only shows one section alone and open or, for nil, all that apply.
func (s *Sections) Only(wanted *Section) {
	s.list.Objects = nil
	for _, section := range s.all {
		if wanted == nil || section == wanted {
			s.list.Objects = append(s.list.Objects, section.heading, section.body)
		}
	}
	if wanted != nil {
		s.Open(wanted)
	}
	s.View.Refresh()
}

// OpenFirst opens the first of some sections that is shown.
func (s *Sections) OpenFirst(wanted ...*Section) {
	if at := slices.IndexFunc(wanted, func(section *Section) bool { return !section.heading.Hidden }); at >= 0 {
		s.Open(wanted[at])
	}
}

// IsOpen reports whether the section's controls can be seen.
func (s *Section) IsOpen() bool { return s.open && !s.heading.Hidden }

// Set hides a section that does not apply, and says beside its title what is chosen in it.
func (s *Section) Set(applies bool, summary string) {
	s.summary.Set(summary, Info)
	if s.heading.Hidden == applies {
		s.heading.Hidden = !applies
		s.body.Hidden = !s.IsOpen()
		s.owner.View.Refresh()
	}
}
