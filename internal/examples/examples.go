// Package examples holds a small study of each kind, for the forms and the demo.
// Their items are made up, and so are the true scores from which answers are simulated.
package examples

import (
	"embed"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/study"
)

// Each file is a list of items, followed by columns of true scores with an SD of about 1.
//
//go:embed *.tsv
var files embed.FS

// An Example is a draft with its items.
type Example struct {
	Study *study.Study
	// Items is the list as it would be pasted.
	Items string
	// truth has, by an item's text, a score on each dimension. Where people fall into groups, it has them for one group after another.
	truth map[string][]float64
}

// Of returns the example that starts from the named preset, or nil if there is none.
func Of(preset string) *Example {
	if example := byPreset[preset]; example != nil {
		return example()
	}
	return nil
}

var byPreset = map[string]func() *Example{"best-worst": Words, "survey": Hotel, "systems": Answers, "valence-arousal": Moments}

// Words scores many items.
func Words() *Example {
	e := load("words.tsv", "best-worst", "How pleasant are these words?")
	e.Study.Dimensions = []study.Dimension{{
		Name: "pleasantness", Question: "Which word is the most pleasant, and which the least?", Best: "Most pleasant", Worst: "Least pleasant",
	}}
	return e
}

// Hotel is a survey, whose simulated respondents travel on business or on holiday.
func Hotel() *Example {
	e := load("hotel.tsv", "survey", "What matters in a hotel?")
	e.Study.Dimensions[0].Question = "When you choose a hotel, which of these matters most, and which least?"
	e.Study.Design.Respondents, e.Study.Design.Anchor = 150, true
	return e
}

// Answers compares systems.
func Answers() *Example {
	e := load("answers.tsv", "systems", "Which model answers best?")
	e.Study.Dimensions[0].Question = "Which answer is the most helpful, and which the least?"
	e.Study.Design.JudgmentsPerTuple = 10
	return e
}

// Moments collects ratings.
func Moments() *Example {
	return load("moments.tsv", "valence-arousal", "How do everyday moments feel?")
}

// Chores stands for a study that was run elsewhere.
func Chores() *Example {
	e := load("chores.tsv", "best-worst", "Which chores do people mind least?")
	e.Study.Dimensions = []study.Dimension{{
		Name: "liking", Question: "Which chore do you like most, and which least?", Best: "Like most", Worst: "Like least",
	}}
	return e
}

// load has no errors to report: its files are embedded, and a test makes a study of each.
func load(file, preset, name string) *Example {
	found, _ := study.FindPreset(preset)
	e := &Example{Study: found.Draft(), truth: map[string][]float64{}}
	e.Study.Name, e.Study.Settings.Goal.HourlyPay = name, study.UsualHourlyPay
	content, _ := files.ReadFile(file)
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	own := slices.IndexFunc(strings.Split(lines[0], "\t"), func(column string) bool { return strings.HasPrefix(column, "true ") })
	if own == 1 { // A plain list needs no header.
		lines = lines[1:]
	}
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		e.Items += strings.Join(cells[:own], "\t") + "\n"
		for _, cell := range cells[own:] {
			if score, err := strconv.ParseFloat(cell, 64); err == nil {
				e.truth[cells[own-1]] = append(e.truth[cells[own-1]], score)
			}
		}
	}
	return e
}
