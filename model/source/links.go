package source

import (
	"fmt"
	"strings"

	"texsmith/internal/human"
	"texsmith/model/internal/disk"
)

// PathOf returns the path on disk of a file named relative to the root.
func (s *Source) PathOf(name string) string { return disk.Folder(s.Root).Path(name) }

// target returns a file's path with links resolved.
func (s *Source) target(name string) string { return disk.Resolved(s.PathOf(name)) }

// LinksTo returns the symbolic links in the source that point to a file.
func (l *Listing) LinksTo(name string) []string {
	if len(l.links) == 0 {
		return nil
	}
	return l.links[l.target(name)]
}

// LinkWarnings returns warnings about how replacing a file affects symbolic and hard links.
func (l *Listing) LinkWarnings(name string) (warnings []string) {
	if l.Disc != nil {
		return nil
	}
	target := l.target(name)
	if disk.LinkTarget(l.PathOf(name)) != "" {
		return []string{fmt.Sprintf("%s is a symbolic link. A real file takes its place, %s stays as it is, and restoring puts the link back.", name, target)}
	}
	if !strings.EqualFold(target, disk.Folder(disk.Resolved(l.Root)).Path(name)) {
		warnings = append(warnings, fmt.Sprintf("%s is reached through a linked folder. The link stays and %s changes, also for anything else that uses that file.", name, target))
	}
	for _, link := range l.LinksTo(name) {
		warnings = append(warnings, fmt.Sprintf("%s is a symbolic link to %s, and changes with it.", link, name))
	}
	if others := disk.Names(target) - 1; others > 0 {
		warnings = append(warnings, fmt.Sprintf("%s is a hard link, with %s. A save breaks the link: this name gets a new file, and the others keep the old one.",
			name, human.Count(others, "other name")))
	}
	return warnings
}
