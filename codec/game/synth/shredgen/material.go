package shredgen

import (
	"encoding/binary"
	"strings"
)

// Material is one record of a bank.
type Material struct {
	ID    uint32
	Slots []Slot
}

// Slot binds a texture to a material.
type Slot struct {
	Name    string // such as Color_Map. Only its hash is stored.
	Texture string // with forward slashes and no extension, or empty
}

// Bank returns a bank's two entries, the MBP and the MDP. name is as in environments/env_materials.
func Bank(name string, materials ...Material) []Entry {
	const headerSize, rowSize = 24, 12
	index := appendWords(nil, 0xFADD0001, uint32(headerSize+rowSize*len(materials)), 0x00180000, 0xBEEFFACE, uint32(len(materials)), headerSize)
	var records []byte
	for _, m := range materials {
		record := m.record()
		index = appendWords(index, m.ID, uint32(len(records)), 0x400000+uint32(len(record)))
		records = append(records, record...)
	}
	stem := `database\materials\` + strings.ReplaceAll(name, "/", `\`)
	return []Entry{{"MAIN", stem + ".mbp", index, true}, {"MAIN", stem + ".mdp", records, true}}
}

// record returns a material's bytes in the MDP. It has no parameters.
func (m Material) record() []byte {
	record := appendWords(nil, 0xAAAA0003, 0x40, 0x00400000, 0xBEEFFACE, m.ID)
	record = append(record, make([]byte, 0x60-len(record))...)
	pointHere := func(pointer int) { binary.BigEndian.PutUint32(record[pointer:], uint32(len(record)-0x40)) }
	addString := func(pointer int, text string) {
		pointHere(pointer)
		record = append(append(record, strings.ReplaceAll(text, "/", `\`)...), 0)
	}
	addString(0x44, "shaders/vertex/environment/env_base")
	addString(0x48, "shaders/pixel/environment/env_base")
	pointHere(0x50)
	binary.BigEndian.PutUint32(record[0x54:], uint32(len(m.Slots)))
	pointHere(0x58)
	for _, slot := range m.Slots {
		record = appendWords(record, 0, 2, 0x00020C02, 0, sdbm(slot.Name), 0x200, 0xFFFF000E)
	}
	pointHere(0x5C)
	pointers := len(record)
	record = append(record, make([]byte, 4*len(m.Slots))...)
	for i, slot := range m.Slots {
		addString(pointers+4*i, slot.Texture)
	}
	return append(record, make([]byte, -len(record)&15)...)
}
