package archive

// StoredName is an entry's name as its container stores it.
type StoredName struct {
	Bytes string
	// UTF8 is set if the container declares the bytes to be that.
	UTF8 bool
}

// NameKeeper is a container whose Entries have decoded names, which may differ from the stored ones.
type NameKeeper interface {
	StoredName(index int) StoredName
}
