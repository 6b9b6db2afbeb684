// Package generator turns recipes into instances. It knows no task: a task hands it a Spec, and it does the steps that
// all tasks share.
//
//	Recipe ─Sample→ puzzle ─Layout→ scene ─Solve→ answer and witnesses ─Paint→ Instance
//
// An instance is a pure function of its recipe.
package generator

// Name and Version identify this release of the generator.
const (
	Name    = "winnow"
	Version = "0.1.0"
	// Release is how records and seed lists name their generator.
	Release = Name + " " + Version
)
