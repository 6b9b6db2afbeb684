package venn

import "winnow/generator"

// Tasks lists the tasks of this scene.
var Tasks = []*generator.Task{}
