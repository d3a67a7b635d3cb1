package surface

// Pose is one of the eight ways to lay a picture down: 0 to 3 quarter turns clockwise,
// or 4 to 7 for the same after a flip from left to right. The zero value leaves it as it is.
type Pose uint8

// The poses that the others are made of.
const (
	TurnRight  Pose = 1
	TurnOver   Pose = 2
	TurnLeft   Pose = 3
	FlipAcross Pose = 4 // left and right change places
	FlipDown   Pose = 6 // top and bottom do
)

// Then returns the pose that p and then next come to.
func (p Pose) Then(next Pose) Pose {
	turns := p
	if next.Mirrors() {
		turns = -turns
	}
	return (turns+next)%4 | (p^next)&FlipAcross
}

// Mirrors reports whether the picture comes out as its mirror image.
func (p Pose) Mirrors() bool { return p&FlipAcross != 0 }

// Size returns what becomes of a width and a height.
func (p Pose) Size(width, height int) (int, int) {
	if p%2 == 1 {
		return height, width
	}
	return width, height
}

// String returns, for example, "turned 90° clockwise".
func (p Pose) String() string {
	return [8]string{
		"as it is", "turned 90° clockwise", "turned 180°", "turned 90° anticlockwise",
		"flipped left to right", "flipped left to right, then turned 90° clockwise",
		"flipped top to bottom", "flipped left to right, then turned 90° anticlockwise",
	}[p%8]
}
