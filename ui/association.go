package ui

import (
	"context"

	"texsmith/ui/internal/modal"
	"texsmith/ui/internal/shell"
)

// associationCommand has Windows open DDS files with this program, and takes that back.
func (cs *commands) associationCommand() *command {
	isSet := cs.dds != nil && cs.dds.IsSet()
	toggle := func() {
		on := !isSet
		shell.Change(cs.flow.Shell, "Telling Windows", func(context.Context) (bool, error) {
			err := cs.dds.Set(on)
			return cs.dds.IsSet(), err
		}, func(now bool, err error) {
			switch isSet = now; {
			case cs.flow.ShowError("Cannot change what opens DDS files", err):
			case on:
				cs.flow.Note(modal.Good, "A double click on a DDS file now starts Texsmith. If you have ever chosen another program for them, "+
					"Windows keeps to that: right-click one, and pick Texsmith under Open with.")
			default:
				cs.flow.Say("Texsmith no longer opens DDS files")
			}
			cs.sync()
		})
	}
	return &command{label: "Open DDS Files with Texsmith", when: func() bool { return cs.dds != nil }, checked: func() bool { return isSet }, do: toggle}
}
