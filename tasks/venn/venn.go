// Package venn is the scene of icons scattered over two overlapping circles.
package venn

import "winnow/generator"

// Tasks lists the tasks of this scene.
var Tasks = []*generator.Task{sameRegion, scopedCount}
