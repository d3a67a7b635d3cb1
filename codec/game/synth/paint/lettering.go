package paint

// glyphs are the capitals that the samples use, as paths 6 high.
var glyphs = map[rune]string{
	'A': "M 0,6 L 2,0 4,6 M 0.7,4.3 L 3.3,4.3",
	'C': "M 3.8,0.8 Q 3.2,0 2.2,0 0,0 0,3 0,6 2.2,6 3.2,6 3.8,5.2",
	'D': "M 0,0 L 0,6 1.3,6 Q 4,6 4,3 4,0 1.3,0 L 0,0",
	'E': "M 3.4,0 L 0,0 0,6 3.4,6 M 0,3 L 2.7,3",
	'G': "M 3.7,0.7 Q 3.1,0 2.2,0 0,0 0,3 0,6 2.1,6 4,6 4,3.4 L 2.4,3.4",
	'H': "M 0,0 L 0,6 M 3.8,0 L 3.8,6 M 0,3 L 3.8,3",
	'I': "M 0,0 L 0,6",
	'J': "M 3,0 L 3,4.3 Q 3,6 1.5,6 0.2,6 0,4.6",
	'K': "M 0,0 L 0,6 M 3.6,0 L 0,3.6 M 1.3,2.5 L 3.8,6",
	'L': "M 0,0 L 0,6 3.2,6",
	'M': "M 0,6 L 0,0 2.5,4.2 5,0 5,6",
	'N': "M 0,6 L 0,0 3.8,6 3.8,0",
	'O': "M 2.1,0 Q 0,0 0,3 0,6 2.1,6 4.2,6 4.2,3 4.2,0 2.1,0",
	'P': "M 0,6 L 0,0 1.8,0 Q 3.7,0 3.7,1.8 3.7,3.6 1.8,3.6 L 0,3.6",
	'R': "M 0,6 L 0,0 1.8,0 Q 3.7,0 3.7,1.7 3.7,3.4 1.8,3.4 L 0,3.4 M 1.9,3.4 L 3.8,6",
	'S': "M 3.5,0.7 Q 2.9,0 1.9,0 0.1,0 0.1,1.5 0.1,2.6 1.9,3 3.7,3.4 3.7,4.5 3.7,6 1.8,6 0.6,6 0,5.2",
	'T': "M 0,0 L 4,0 M 2,0 L 2,6",
	'V': "M 0,0 L 2,6 4,0",
	'Y': "M 0,0 L 2,3.3 4,0 M 2,3.3 L 2,6",
}

// Lettering is a text style. Its sizes are in canvas units.
type Lettering struct {
	Height float64 // without the pen's width
	Pen    float64
	Gap    float64 // between letters
	Slant  float64 // to the right, for each unit up
}

// Text returns a line of capitals, centred on the origin.
func (l Lettering) Text(text string) Shape {
	var lines [][]Point
	unit, left := l.Height/6, 0.0
	for _, letter := range text {
		path, known := glyphs[letter]
		if !known && letter != ' ' {
			panic("no glyph for " + string(letter))
		}
		width := 0.0
		for _, line := range flatten(path) {
			for i, p := range line {
				y := (p.Y - 3) * unit
				line[i], width = Point{left + p.X*unit - y*l.Slant, y}, max(width, p.X*unit)
			}
			lines = append(lines, line)
		}
		left += width + l.Pen + l.Gap
	}
	return pen(lines, l.Pen, even).Moved(-(left-l.Pen-l.Gap)/2, 0)
}
