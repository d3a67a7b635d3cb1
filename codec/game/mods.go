package game

// Layout is where a mod's files lie for one platform.
type Layout struct {
	// Name is "pc" or "switch", and Title says the same to a person.
	Name, Title string
	// Folder leads from the top of the mod to what stands for the game's root.
	Folder string
	// Install and Remove tell a player, in sentences, what to do with the files.
	Install, Remove string
	// Caution, unless empty, is for the author.
	Caution string
}

// Project is another editor's list of replaced files. Only those count.
type Project struct {
	// List is the name of the file that lists them.
	List     string
	Files    []ProjectFile
	Warnings []string
}

// ProjectFile is one replaced file.
type ProjectFile struct {
	// Name is the file's in the game, and Member its name in the mod.
	Name, Member string
	Size         int64
	// SHA1 is of the file, and Base of the one that its edit began from, in hexadecimal. A new file has no Base.
	SHA1, Base string
}
