// Package clock holds the tasks on analog clocks.
package clock

import (
	"winnow/assets"
	"winnow/generator"
)

// Tasks lists the tasks of this scene.
var Tasks = []*generator.Task{timeOrder, fullTime, handAngle, offsetTime, alarmWait, elapsedTime, timeExtremum, equivalentTime, sequenceCompletion}

const (
	classic = "classic"
	minimal = "minimal"
	outline = "outline"

	accented = "accented"
	marker   = "marker"
	studio   = "studio"
)

var (
	faceParam = generator.LookParam("scene_variant", "Clock face", "How the rim, ticks and numerals are arranged.",
		classic, minimal, outline)
	styleParam = generator.LookParam("style_variant", "Clock style", "How the hands and hour marks are drawn.",
		accented, marker, studio)
	accentParam = generator.LookParam("accent_color_name", "Accent colour", "The colour of the clocks' trim.", colorNames()...)
	// coolAccentParam leaves red to the second hand or the alarm hand.
	coolAccentParam = generator.LookParam(accentParam.Name, accentParam.Label, accentParam.Help, "blue", "green", "cyan")
)

func colorNames() []string {
	names := make([]string, len(assets.Colors))
	for i, color := range assets.Colors {
		names[i] = color.Name
	}
	return names
}

// Look is the style that all dials of an item share.
type Look struct {
	Face   string `json:"scene_variant"`
	Style  string `json:"style_variant"`
	Accent string `json:"accent_color_name"`
}

func drawLook(d *generator.Draw, accent generator.Param) Look {
	return Look{Face: d.Choice(faceParam), Style: d.Choice(styleParam), Accent: d.Choice(accent)}
}

// lookFacts declares a fact for each parameter of the look.
func lookFacts[S generator.Scene](of func(S) Look) []generator.FactOf[S] {
	return []generator.FactOf[S]{
		{Name: faceParam.Name, Help: faceParam.Help, Of: func(s S) string { return of(s).Face }},
		{Name: styleParam.Name, Help: styleParam.Help, Of: func(s S) string { return of(s).Style }},
		{Name: accentParam.Name, Help: accentParam.Help, Of: func(s S) string { return of(s).Accent }},
	}
}
