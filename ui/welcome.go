package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"texsmith/codec/game/builtin"
	"texsmith/model/source"
	"texsmith/resources"
	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/settings"
	"texsmith/ui/internal/style"
)

var appIcon = fyne.NewStaticResource("texsmith.png", resources.IconPNG)

// welcomeGames bounds each list of games, so that the screen fits the smallest window.
const welcomeGames = 4

// welcome is the screen with nothing open.
type welcome struct {
	opener    *opener
	screen    *container.Scroll
	games     *fyne.Container
	installed []source.Install
}

func newWelcome(o *opener, showManual func()) *welcome {
	s := &welcome{opener: o, games: style.VBox(2)}
	logo := &canvas.Image{Resource: appIcon, FillMode: canvas.ImageFillContain}
	logo.SetMinSize(fyne.NewSquareSize(64))
	name := container.NewBorder(nil, nil, logo, nil, style.Inset(12, 7, style.VBox(4,
		title("Texsmith", theme.SizeNameHeadingText),
		modal.NewSmallLine("Look at a game's textures, drop a picture on one, and save.", theme.ColorNamePlaceHolder),
	)))

	folder := widget.NewButtonWithIcon("Open folder…", theme.FolderOpenIcon(), o.chooseFolder)
	folder.Importance = widget.HighImportance
	invitation := widget.NewLabelWithStyle("Drop a game folder, an archive or a picture here", fyne.TextAlignCenter, fyne.TextStyle{Bold: true})
	hint := style.NewCaption("Nothing in it changes until you save, and every original is backed up.")
	hint.Alignment = fyne.TextAlignCenter
	target := newDropTarget(style.Inset(20, 20, style.VBox(12, style.VBox(0, invitation, hint),
		container.NewCenter(style.HBox(8, folder, widget.NewButtonWithIcon("Open file…", theme.FileIcon(), o.chooseFile))))))

	tryOut := style.VBox(2, style.Inset(8, 2, heading("Try a scratch copy of a sample")))
	for _, sample := range builtin.Samples {
		tryOut.Add(newLink(sample.Title, sample.About, theme.FileImageIcon(), func() { o.openSample(sample.Folder) }))
	}
	tryOut.Add(style.Inset(8, 2, heading("New to Texsmith?")))
	tryOut.Add(newLink("Manual", "Opens in your web browser", theme.HelpIcon(), showManual))
	page := style.VBox(20, name, target, container.NewGridWithColumns(2, s.games, tryOut))
	s.screen = container.NewVScroll(container.NewCenter(style.Inset(0, 12, style.FixedWidth(700, page))))
	return s
}

// listGames shows the recent games, and the installed ones that are not among them.
func (s *welcome) listGames(remembered []settings.Game) {
	s.games.Objects = nil
	listed := map[string]bool{}
	add := func(group string, icon fyne.Resource, games []source.Install) {
		for _, game := range games {
			if listed[game.Path] {
				continue
			}
			if group != "" {
				s.games.Add(style.Inset(8, 2, heading(group)))
			}
			listed[game.Path], group = true, ""
			s.games.Add(newLink(game.Title, game.Path, icon, func() { s.opener.open(game.Path, "") }))
		}
	}
	var recent []source.Install
	for _, game := range remembered[:min(len(remembered), welcomeGames)] {
		recent = append(recent, source.Install(game))
	}
	add("Recent", theme.HistoryIcon(), recent)
	add("Installed on this computer", theme.ComputerIcon(), s.installed)
	if len(listed) == 0 {
		s.games.Add(style.Inset(8, 2, heading("Your games")))
		s.games.Add(style.Inset(8, 4, paragraph("Games that you open are listed here, with any found in Steam's libraries or RPCS3's game list.", theme.ColorNamePlaceHolder)))
	}
	s.screen.Refresh()
}

// newDropTarget frames content. The whole window takes drops; this only says so.
func newDropTarget(content fyne.CanvasObject) fyne.CanvasObject {
	return style.NewPanel(theme.ColorNameInputBorder, 10, style.Inset(1, 1, style.NewPanel(theme.ColorNameHeaderBackground, 9, content)))
}

// link is a row of two lines that opens something. It is highlighted under the pointer.
type link struct {
	style.Panel
	tapped func()
}

func newLink(name, note string, icon fyne.Resource, tapped func()) *link {
	return newLinkBeside(widget.NewIcon(icon), name, note, tapped)
}

func newLinkBeside(sign fyne.CanvasObject, name, note string, tapped func()) *link {
	first := modal.NewSmallLine(name, theme.ColorNamePrimary)
	first.Bold = true
	lines := style.VBox(0, layout.NewSpacer(), first, modal.NewSmallLine(note, theme.ColorNamePlaceHolder), layout.NewSpacer())
	l := &link{tapped: tapped}
	l.Content = style.Inset(8, 4, container.NewBorder(nil, nil, sign, nil, style.Inset(6, 0, lines)))
	l.Radius = 5
	l.ExtendBaseWidget(l)
	return l
}

func (l *link) Tapped(*fyne.PointEvent) {
	l.MouseOut()
	l.tapped()
}

func (l *link) Cursor() desktop.Cursor         { return desktop.PointerCursor }
func (l *link) MouseMoved(*desktop.MouseEvent) {}

func (l *link) MouseIn(*desktop.MouseEvent) {
	l.Fill = theme.ColorNameHover
	l.Refresh()
}

func (l *link) MouseOut() {
	l.Fill = ""
	l.Refresh()
}
