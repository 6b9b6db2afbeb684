package path

import (
	"slices"

	"winnow/generator"
	"winnow/generator/geom"
	"winnow/generator/paint"
)

type visibleStop struct {
	Shape  string     `json:"shape"`
	Color  string     `json:"color"`
	Center geom.Point `json:"center"`
	Box    geom.Box   `json:"bbox"`
	Letter string     `json:"label,omitempty"`
}

type visible struct {
	Stops []visibleStop `json:"stops"`
	Named []string      `json:"named"`
	Query query         `json:"query,omitempty"`
}

type entity struct {
	ID       string      `json:"entity_id"`
	Position int         `json:"path_position"`
	Seen     visibleStop `json:",embed"`
	Fill     string      `json:"fill_style"`
	Role     string      `json:"role"`
}

type renderMap struct {
	PathPoints []geom.Point `json:"path_points_px"`
	// Curves holds the four control points of each leg's Bézier curve.
	Curves [][4]geom.Point `json:"path_curves_px"`
	Tags   []tag           `json:"tags"`
	Badges []badge         `json:"labels,omitempty"`
}

type renderStyle struct {
	RouteStyle string `json:"route_style"`
	RouteWidth int    `json:"path_stroke_width_px"`
	IconSize   int    `json:"icon_size_px"`
	DiscRadius int    `json:"stop_radius_px"`
}

// sections returns the parts of a trace that all tasks of the scene share. roleOf names a position's part in the question.
func (s *scene) sections(roleOf func(position int) string) generator.Sections {
	seen := visible{Named: namesOf(s.Named), Query: s.Query}
	var entities []entity
	var places renderMap
	for i, at := range s.Stops {
		shown := visibleStop{at.Shape.Name, at.Color.Name, at.Center, s.ink(at), at.Letter}
		seen.Stops = append(seen.Stops, shown)
		entities = append(entities, entity{at.ID, i, shown, at.Fill, roleOf(i)})
		places.PathPoints = append(places.PathPoints, at.Center)
	}
	legs := s.route()
	for _, l := range legs {
		places.Curves = append(places.Curves, l.control)
	}
	places.Tags, _ = s.tags(legs) // Check has reported any fault.
	places.Badges, _ = s.badges(legs, places.Tags)
	return generator.Sections{
		Visible: generator.JSON(seen), Entities: generator.JSON(entities), RenderMap: generator.JSON(places),
		Style: generator.JSON(renderStyle{s.RouteStyle, s.routeWidth(), s.IconSize, s.radius()}),
	}
}

// odds gives each value its probability.
type odds map[string]float64

func evenOdds(values []string) odds {
	even := make(odds, len(values))
	for _, value := range values {
		even[value] = 1 / float64(len(values))
	}
	return even
}

// fillOdds is the chance of each fill on any one stop.
func (s *scene) fillOdds() odds {
	if choice := s.params.Of(fillParam).Choice; slices.Contains(paint.Fills, choice) {
		return odds{choice: 1}
	}
	return evenOdds(paint.Fills)
}
