package venn

import (
	"slices"
	"strings"

	"winnow/generator"
	"winnow/generator/geom"
)

type visible struct {
	Circles [2]Circle     `json:"circles"`
	Icons   []visibleIcon `json:"icons"`
	Target  visibleTarget `json:"target"`
	Query   string        `json:"query,omitempty"`
}

type visibleIcon struct {
	Shape  string     `json:"shape"`
	Color  string     `json:"color"`
	Fill   string     `json:"fill"`
	Center geom.Point `json:"center"`
	Box    geom.Box   `json:"bbox"`
	Marked bool       `json:"marked"`
}

type visibleTarget struct {
	Shape string  `json:"shape"`
	Color *string `json:"color"`
}

type entity struct {
	ID          string     `json:"instance_id"`
	ShapeID     string     `json:"shape_id"`
	ShapeName   string     `json:"shape_name"`
	Color       string     `json:"color_name"`
	Fill        string     `json:"fill_style"`
	Center      geom.Point `json:"center_px"`
	Box         geom.Box   `json:"bbox_px"`
	Region      string     `json:"venn_category"`
	IsReference bool       `json:"is_reference"`
	IsTarget    bool       `json:"is_target"`
	IsCounted   bool       `json:"is_counted"`
}

type relations struct {
	Venn circlePair `json:"venn"`
}

type circlePair struct {
	Left  Circle `json:"left"`
	Right Circle `json:"right"`
}

type counted struct {
	IDs []string `json:"counted_instance_ids"`
}

type execution struct {
	Targets map[string]int `json:"targets_by_venn_category"`
	Totals  map[string]int `json:"icons_by_venn_category"`
}

// sceneParams and renderMap are the members that every task on the scene has in those sections.
type sceneParams struct {
	Mode        string        `json:"target_attribute_mode"`
	Target      visibleTarget `json:"target"`
	TargetCount int           `json:"target_count"`
	ObjectCount int           `json:"object_count"`
}

type renderMap struct {
	counted
	Panel geom.Box `json:"panel_bbox_px"`
}

func (t Target) visible() visibleTarget {
	if t.hasColor() {
		return visibleTarget{t.Shape.Name, &t.Color.Name}
	}
	return visibleTarget{Shape: t.Shape.Name}
}

func (s *Scene) params(found generator.Solution) sceneParams {
	return sceneParams{s.Target.mode(), s.Target.visible(), len(found.Witnesses), len(s.Icons)}
}

func (s *Scene) renderMap(found generator.Solution) renderMap {
	return renderMap{counted{found.IDs()}, s.panel()}
}

// sections fills all of a trace but Params and RenderMap, which a task adds to.
func (s *Scene) sections(found generator.Solution) generator.Sections {
	ids := found.IDs()
	shown := visible{Circles: s.Circles, Target: s.Target.visible(), Query: s.Query}
	entities := make([]entity, len(s.Icons))
	for i, icon := range s.Icons {
		box, marked := icon.Box(), icon.ID == s.Marked
		shown.Icons = append(shown.Icons, visibleIcon{icon.Shape.Name, icon.Color.Name, icon.Fill, box.Center(), box, marked})
		entities[i] = entity{
			ID: icon.ID, ShapeID: strings.ReplaceAll(icon.Shape.Name, " ", "_"), ShapeName: icon.Shape.Name,
			Color: icon.Color.Name, Fill: icon.Fill, Center: box.Center(), Box: box, Region: s.regionOf(icon).String(),
			IsReference: marked, IsTarget: s.Target.matches(icon), IsCounted: slices.Contains(ids, icon.ID),
		}
	}
	steps := execution{map[string]int{}, map[string]int{}}
	for region, t := range s.tallies() {
		steps.Targets[regionNames[region]], steps.Totals[regionNames[region]] = t.targets, t.total
	}
	return generator.Sections{
		Visible:   generator.JSON(shown),
		Entities:  generator.JSON(entities),
		Relations: generator.JSON(relations{circlePair{s.Circles[0], s.Circles[1]}}),
		Execution: generator.JSON(steps),
		Witness:   generator.JSON(counted{ids}),
	}
}
