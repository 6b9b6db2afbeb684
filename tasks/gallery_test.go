package tasks_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/draw"

	"winnow/generator"
	"winnow/tasks"
)

const (
	galleryPage   = "../docs/gallery.md"
	galleryImages = "../docs/images/tasks"
	staleGallery  = "the gallery is stale: go test ./tasks -run TestGallery -update"

	galleryIntro = `# Task gallery

<!-- Generated from the catalogue: go test ./tasks -run TestGallery -update -->

Each task is shown with one item at half size. The line under a picture is that item's recipe.
[Tasks](tasks.md) explains presets and shortcuts, and [Adding a task](adding-a-task.md) how to write one.

A shortcut's accuracy is measured on the first 2,000 seeds of the standard preset, and its limit is the most that the
tests allow. One without a limit does part of the real work, and is only reported.

`
)

func TestGallery(t *testing.T) {
	t.Parallel()
	catalogue := tasks.Catalogue()
	if *update {
		require.NoError(t, os.RemoveAll(galleryImages))
		require.NoError(t, os.MkdirAll(galleryImages, 0o755))
	}
	common := commonTo(catalogue)
	var page gallery
	page.WriteString(galleryIntro)
	page.header("Task", "What it asks")
	for _, task := range catalogue {
		page.row(fmt.Sprintf("[%s](#%s)", task.Title, anchorOf(task.Title)), task.Summary)
	}
	page.WriteString("\n## Common to all tasks\n\n")
	page.params(t, catalogue[0], common.params)
	page.facts(common.facts)
	for _, task := range catalogue {
		params, err := task.Configure(generator.Standard, []string{"noise=none"})
		require.NoError(t, err)
		// Seeds that differ show a range of styles; those that follow from the id stay when a task is added.
		in, err := task.Build(task.Recipe(params, int64(len(task.ID))))
		require.NoError(t, err)
		page.task(t, in, common)
		requirePicture(t, filepath.Join(galleryImages, pictureOf(task)), in.Image)
	}
	text := strings.TrimSpace(page.String()) + "\n"
	if *update {
		require.NoError(t, os.WriteFile(galleryPage, []byte(text), 0o644))
	}
	written, err := os.ReadFile(galleryPage)
	require.NoError(t, err)
	require.Equal(t, text, string(written), staleGallery)
	pictures, err := os.ReadDir(galleryImages)
	require.NoError(t, err)
	require.Len(t, pictures, len(catalogue), staleGallery)
}

func pictureOf(task *generator.Task) string { return task.Scene + "-" + task.Name + ".png" }

var notInAnchors = regexp.MustCompile(`[^\w -]`)

func anchorOf(heading string) string {
	return strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
}

// requirePicture compares pixels, since the bytes of a PNG may change with the version of Go.
func requirePicture(t *testing.T, file string, full *image.RGBA) {
	half := image.NewRGBA(image.Rectangle{Max: full.Rect.Size().Div(2)})
	// At exactly half size each pixel is the mean of four, which every platform computes alike.
	draw.ApproxBiLinear.Scale(half, half.Rect, full, image.Rectangle{Max: half.Rect.Max.Mul(2)}, draw.Src, nil)
	if *update {
		var encoded bytes.Buffer
		require.NoError(t, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, half))
		require.NoError(t, os.WriteFile(file, encoded.Bytes(), 0o644))
	}
	data, err := os.ReadFile(file)
	require.NoError(t, err, staleGallery)
	written, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	require.True(t, reflect.DeepEqual(half, written), "%s: %s", file, staleGallery)
}

// declared holds parameters and facts.
type declared struct {
	params []generator.Param
	facts  []generator.FactInfo
}

// commonTo returns what every task declares.
func commonTo(catalogue generator.Catalogue) declared {
	common := declared{catalogue[0].Params, catalogue[0].Facts}
	for _, task := range catalogue {
		common = declared{
			without(common.params, without(common.params, task.Params)), without(common.facts, without(common.facts, task.Facts)),
		}
	}
	return common
}

func without[T any](all, unwanted []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(a T) bool {
		return slices.ContainsFunc(unwanted, func(b T) bool { return reflect.DeepEqual(a, b) })
	})
}

// gallery is the page's Markdown.
type gallery struct{ strings.Builder }

var markdownText = strings.NewReplacer("|", `\|`, "<", "&lt;", "*", `\*`)

func (g *gallery) row(cells ...string) {
	for _, cell := range cells {
		g.WriteString("| " + markdownText.Replace(cell) + " ")
	}
	g.WriteString("|\n")
}

func (g *gallery) header(cells ...string) {
	g.row(cells...)
	g.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
}

func inCode(text string) string { return "`" + text + "`" }

func (g *gallery) task(t *testing.T, in *generator.Instance, common declared) {
	task := in.Task
	fmt.Fprintf(g, "## %s\n\n`%s`, version %d. %s\n\n", task.Title, task.ID, task.Version, task.Summary)
	fmt.Fprintf(g, "![%s](images/tasks/%s)\n\n`%s`\n\n", task.Title, pictureOf(task), tasks.Catalogue().FormatRecipe(in.Recipe))
	fmt.Fprintf(g, "> %s\n\n", strings.ReplaceAll(markdownText.Replace(in.Prompts.AnswerOnly), "\n", "\n> "))
	fmt.Fprintf(g, "Answer (`%s`): **%s**. Annotation (`%s`): `%s`\n\n",
		task.AnswerType, in.Answer.Value, task.AnnotationType, in.Annotation.ValueJSON())
	g.params(t, task, without(task.Params, common.params))
	g.facts(without(task.Facts, common.facts))

	g.header("Shortcut", "Rule", "Accuracy", "Limit, `standard`", "Limit, `hard`")
	limit := func(percent int) string {
		if percent == 0 {
			return "none"
		}
		return fmt.Sprintf("%d%%", percent)
	}
	for i, seen := range observeStandard(t, task) {
		s := task.Shortcuts[i]
		g.row(inCode(s.Name), s.Help, fmt.Sprintf("%.1f%%", 100*float64(s.Hits(seen))/fullSeeds), limit(s.Limit), limit(s.HardLimit))
	}
	hard, err := task.Preset(generator.Hard)
	require.NoError(t, err)
	fmt.Fprintf(g, "\nChance is 1 in %d in `standard`, and 1 in %d in `hard`.\n\n", len(task.Answers(task.Defaults())), len(task.Answers(hard)))
}

// observeStandard shows each shortcut the items that TestConformance holds it to.
func observeStandard(t *testing.T, task *generator.Task) [][]generator.Observation {
	seen, params := make([][]generator.Observation, len(task.Shortcuts)), task.Defaults()
	for seed := range int64(fullSeeds) {
		placed, err := task.Place(task.Recipe(params, seed))
		require.NoError(t, err)
		for i, shortcut := range task.Shortcuts {
			seen[i] = append(seen[i], shortcut.Observe(placed))
		}
	}
	return seen
}

func (g *gallery) params(t *testing.T, task *generator.Task, params []generator.Param) {
	hard, err := task.Preset(generator.Hard)
	require.NoError(t, err)
	g.header("Parameter", "Meaning", "Takes", "`standard`", "`hard`")
	for _, p := range params {
		g.row(inCode(p.Name), p.Help, p.Accepts(), p.Default.String(), hard.Of(p).String())
	}
	g.WriteString("\n")
}

func (g *gallery) facts(facts []generator.FactInfo) {
	g.header("Fact", "Meaning")
	for _, fact := range facts {
		g.row(inCode(fact.Name), fact.Help)
	}
	g.WriteString("\n")
}
