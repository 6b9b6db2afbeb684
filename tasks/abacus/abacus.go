// Package abacus holds the tasks on a three-rod soroban.
package abacus

import "winnow/generator"

// Tasks lists the tasks of this scene.
var Tasks = []*generator.Task{displayedValue, placeDigit, targetValue}

var variantParam = generator.LookParam("scene_variant", "Abacus style", "How the frame and beads are drawn.",
	cleanCard, woodFrame, worksheet)

const (
	cleanCard = "clean_card"
	woodFrame = "wood_frame"
	worksheet = "worksheet"
)
