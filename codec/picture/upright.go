package picture

import (
	"texsmith/codec/internal/turn"
	"texsmith/codec/surface"
)

// orientations are the poses that right a picture, by the number that TIFF and Exif give it.
var orientations = map[int]surface.Pose{
	2: surface.FlipAcross, 3: surface.TurnOver, 4: surface.FlipDown, 5: surface.TurnRight.Then(surface.FlipAcross),
	6: surface.TurnRight, 7: surface.TurnLeft.Then(surface.FlipAcross), 8: surface.TurnLeft,
}

func upright(s *surface.Surface, orientation int) *surface.Surface {
	return turn.Surface(s, orientations[orientation])
}
