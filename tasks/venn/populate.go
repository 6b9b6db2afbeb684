package venn

import (
	"slices"
	"strconv"

	"winnow/assets"
	"winnow/assets/icons"
	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/paint"
	"winnow/generator/rng"
)

const (
	shapeOnly     = "shape_only"
	colorAndShape = "color_shape"
	mixedFills    = "mixed"
)

// shapes leaves out the circle, since prompts use that word for the sets.
var shapes = slices.DeleteFunc(icons.All(), func(shape *icons.Shape) bool { return shape.Name == "circle" })

var (
	modeParam = generator.Param{
		Name: "target_mode", Label: "Target named by", Help: "Whether the prompt names a shape alone, or a colour too.",
		Kind: generator.Choice, Choices: []string{shapeOnly, colorAndShape}, Default: generator.Chosen(generator.Any),
	}
	fillParam = generator.LookParam("fill", "Icon fill", "The pattern on the icons; mixed gives each icon its own.",
		append([]string{mixedFills}, paint.Fills...)...)
)

// sceneFacts are the facts of every task on this scene.
var sceneFacts = []generator.FactOf[*Scene]{
	{Name: "object_count", Help: "How many icons there are.", Of: func(s *Scene) string { return strconv.Itoa(len(s.Icons)) }},
	{Name: "target_total", Help: "How many target icons all regions hold together.", Of: targetTotal},
	{Name: modeParam.Name, Help: modeParam.Help, Of: func(s *Scene) string { return s.Target.mode() }},
	{Name: "target_shape", Help: "The shape that the prompt names.", Of: func(s *Scene) string { return s.Target.Shape.Name }},
	{Name: "target_color", Help: "The colour that the prompt names, or none.", Of: func(s *Scene) string {
		if !s.Target.hasColor() {
			return "none"
		}
		return s.Target.Color.Name
	}},
	{Name: fillParam.Name, Help: fillParam.Help, Of: commonFill},
}

func targetTotal(s *Scene) string {
	total := 0
	for _, t := range s.tallies() {
		total += t.targets
	}
	return strconv.Itoa(total)
}

func commonFill(s *Scene) string {
	if len(s.Icons) == 0 || slices.ContainsFunc(s.Icons, func(icon Icon) bool { return icon.Fill != s.Icons[0].Fill }) {
		return mixedFills
	}
	return s.Icons[0].Fill
}

// colorPairs lists the colours that a reader could mix up on a small or patterned icon.
var colorPairs = [][2]string{
	{"red", "maroon"}, {"red", "magenta"}, {"red", "orange"}, {"maroon", "brown"}, {"maroon", "magenta"},
	{"purple", "magenta"}, {"blue", "cyan"}, {"yellow", "orange"},
}

func nearColors(a, b assets.NamedColor) bool {
	return slices.Contains(colorPairs, [2]string{a.Name, b.Name}) || slices.Contains(colorPairs, [2]string{b.Name, a.Name})
}

// decoyShapes is small, so that other shapes recur as the target's does.
const decoyShapes = 4

// populate makes a scene without a marker whose regions hold the given numbers of icons. It needs at least one target.
func populate(d *generator.Draw, canvas geom.Size, tallies [regions]tally) *Scene {
	s := &Scene{Canvas: canvas, Target: Target{Shape: rng.Pick(d.Rand, shapes)}}
	if d.Choice(modeParam) == colorAndShape {
		s.Target.Color = rng.Pick(d.Rand, assets.Colors)
	}
	otherShapes := make([]*icons.Shape, 0, decoyShapes)
	for len(otherShapes) < decoyShapes {
		shape := rng.Pick(d.Rand, shapes)
		if shape != s.Target.Shape && !icons.LookAlike(shape, s.Target.Shape) && !slices.Contains(otherShapes, shape) {
			otherShapes = append(otherShapes, shape)
		}
	}
	otherColors := slices.DeleteFunc(slices.Clone(assets.Colors), func(c assets.NamedColor) bool {
		return c == s.Target.Color || nearColors(c, s.Target.Color)
	})

	var homes []Region
	for region, t := range tallies {
		for range t.targets {
			icon := Icon{Shape: s.Target.Shape, Color: s.Target.Color, home: Region(region)}
			if !s.Target.hasColor() {
				icon.Color = rng.Pick(d.Rand, otherColors)
			}
			s.Icons = append(s.Icons, icon)
		}
		for range t.total - t.targets {
			homes = append(homes, Region(region))
		}
	}
	// Decoys take turns: a target's colour, the target's shape where a colour is named, and in every fifth place neither.
	targets := s.Icons
	rng.Shuffle(d.Rand, homes)
	for i, home := range homes {
		icon := Icon{Shape: rng.Pick(d.Rand, otherShapes), Color: rng.Pick(d.Rand, otherColors), home: home}
		switch turn := i % 5; {
		case turn == 0 || turn == 3:
			icon.Color = rng.Pick(d.Rand, targets).Color
		case turn != 4 && s.Target.hasColor():
			icon.Shape = s.Target.Shape
		}
		s.Icons = append(s.Icons, icon)
	}

	rng.Shuffle(d.Rand, s.Icons)
	fill := d.Choice(fillParam)
	for i := range s.Icons {
		s.Icons[i].ID, s.Icons[i].Fill = s.newID(), fill
	}
	if fill == mixedFills {
		for i, turn := range d.Stream("fills").Perm(len(s.Icons)) {
			s.Icons[i].Fill = paint.Fills[turn%len(paint.Fills)]
		}
	}
	return s
}
