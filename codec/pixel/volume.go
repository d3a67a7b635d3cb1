package pixel

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strconv"

	"texsmith/codec/surface"
)

// volumeFromStrip counts a strip's slices by giving each the proportions of the texture's own.
func volumeFromStrip(ctx context.Context, s *surface.Surface, like surface.Desc) (*surface.Surface, string, error) {
	desc := surface.Desc{Kind: surface.Volume, Width: s.Width, Height: s.Height}
	step, direction := image.Pt(1, 0), "left to right"
	wide, tall := s.Width*like.Height, s.Height*like.Width
	if wide >= tall {
		desc.Depth = wide / tall
		desc.Width /= desc.Depth
	} else {
		desc.Depth = tall / wide
		desc.Height /= desc.Depth
		step, direction = image.Pt(0, 1), "top to bottom"
	}
	if max(wide, tall)%min(wide, tall) != 0 || desc.Width*desc.Height*desc.Depth != s.Width*s.Height || desc.Depth == 1 && like.Depth > 1 {
		return nil, "", fmt.Errorf("a %s picture is not a strip of slices shaped like the texture's: use %d×%d or %d×%d, "+
			"numbered files or a volume DDS, or choose one slice",
			s.Dimensions(), like.Width*like.Depth, like.Height, like.Width, like.Height*like.Depth)
	}
	img, err := topImage(ctx, s)
	if err != nil {
		return nil, "", err
	}
	volume, err := cutCells(img, desc, strip(desc.Depth, step))
	return volume, fmt.Sprintf("a strip of %d slices, %s", desc.Depth, direction), err
}

var nameNumbers = regexp.MustCompile(`[0-9]{1,9}`)

func volumeFromFiles(ctx context.Context, files []Source) (*surface.Surface, string, error) {
	numbers := map[string][]int{}
	for _, file := range files {
		var found []int
		for _, digits := range nameNumbers.FindAllString(stem(file.Name), -1) {
			number, _ := strconv.Atoi(digits) // nine digits always fit
			found = append(found, number)
		}
		if found == nil {
			return nil, "", fmt.Errorf("the name %q has no number to say which slice it is", file.Name)
		}
		numbers[file.Name] = found
	}
	order := func(a, b Source) int { return slices.Compare(numbers[a.Name], numbers[b.Name]) }
	files = slices.SortedStableFunc(slices.Values(files), order)
	for i, file := range files[1:] {
		before := files[i]
		switch step := firstDifference(numbers[before.Name], numbers[file.Name]); {
		case step == 0:
			return nil, "", fmt.Errorf("%q and %q have the same number", before.Name, file.Name)
		case step > 1:
			return nil, "", fmt.Errorf("a slice is missing between %q and %q", before.Name, file.Name)
		}
	}
	volume, err := stackFiles(ctx, files, surface.Volume)
	return volume, fmt.Sprintf("%d numbered slices", len(files)), err
}

// firstDifference skips the numbers that both names share, such as a size or a version.
func firstDifference(a, b []int) (difference int) {
	for i := range min(len(a), len(b)) {
		difference = cmp.Or(difference, b[i]-a[i])
	}
	return difference
}
