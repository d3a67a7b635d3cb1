package game

// Layout describes where a mod's files go on one platform.
type Layout struct {
	// Name is "pc" or "switch". Title is shown to the user.
	Name, Title string
	// Folder is the path inside the mod that corresponds to the game's root.
	Folder string
	// Install and Remove are instructions for the player, in whole sentences.
	Install, Remove string
	// Caution is an optional warning for the mod's author.
	Caution string
}

// Project is another editor's list of replaced files. Files that it does not list are ignored.
type Project struct {
	// List is the name of the project file.
	List     string
	Files    []ProjectFile
	Warnings []string
}

// ProjectFile is one replaced file.
type ProjectFile struct {
	// Name is the file's path in the game, and Member its path in the mod.
	Name, Member string
	Size         int64
	// SHA1 is the file's hash and Base that of the file before it was edited, both in hexadecimal. A new file has no Base.
	SHA1, Base string
}
