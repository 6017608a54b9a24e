package models

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/models/words"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// MaxLabels is the most different labels that one column may hold.
const MaxLabels = 50

// Thresholds turn scores into labels. The zero value has no cuts.
type Thresholds struct {
	// Cuts rise. A score on a cut gets the label farther from the middle.
	Cuts []float64
	// Labels has one more entry than Cuts, lowest first.
	Labels []string
}

// Polarity is VADER's usual reading of a score between −1 and 1.
var Polarity = Thresholds{Cuts: []float64{-0.05, 0.05}, Labels: []string{"negative", "neutral", "positive"}}

// NewThresholds checks cuts and labels. Without labels, one cut parts negative
// from positive, and two have neutral between them.
func NewThresholds(cuts []float64, labels []string) (Thresholds, error) {
	switch {
	case len(cuts) == 0:
		return Thresholds{}, nil
	case len(labels) == 0 && len(cuts) == 1:
		labels = []string{"negative", "positive"}
	case len(labels) == 0 && len(cuts) == 2:
		labels = Polarity.Labels
	}
	if len(labels) != len(cuts)+1 {
		return Thresholds{}, study.Errorf(study.Invalid, "there must be one more label than thresholds, and there are %d and %d", len(labels), len(cuts))
	}
	for i, cut := range cuts {
		if math.IsNaN(cut) || i > 0 && cut <= cuts[i-1] {
			return Thresholds{}, study.Errorf(study.Invalid, "thresholds must rise, and %v do not", cuts)
		}
	}
	return Thresholds{cuts, lists.Map(labels, foldLabel)}, nil
}

// ParseThresholds is NewThresholds for cuts as a person types them: "-0.5, 0.5".
func ParseThresholds(text string, labels []string) (Thresholds, error) {
	var cuts []float64
	for field := range strings.FieldsSeq(strings.Join(SplitList(text), " ")) {
		cut, ok := tabular.ParseNumber(field)
		if !ok {
			return Thresholds{}, study.Errorf(study.Invalid, "thresholds are numbers with commas between them, such as -0.5, 0.5, and %s is no number", tabular.Quote(field))
		}
		cuts = append(cuts, cut)
	}
	return NewThresholds(cuts, labels)
}

// SplitList cuts a typed list at the commas and semicolons of any script.
func SplitList(text string) (parts []string) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;，；、､،؛\n", r) }) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// String says where the cuts are, and what lies between them.
func (t Thresholds) String() string {
	cuts := lists.Map(t.Cuts, func(cut float64) string { return strconv.FormatFloat(cut, 'g', -1, 64) })
	return "cut at " + strings.Join(cuts, " and ") + " into " + strings.Join(t.Labels, ", ")
}

// foldLabel makes one label of "Positive." and "positive", as language models write both.
func foldLabel(label string) string { return strings.TrimSuffix(words.Fold(label), ".") }

func (t Thresholds) label(score float64) string {
	for i, cut := range t.Cuts {
		if score < cut || score == cut && i < len(t.Cuts)/2 {
			return t.Labels[i]
		}
	}
	return t.Labels[len(t.Cuts)]
}

// Classes reports whether the column's numbers are a few whole numbers, which
// may be codes of classes.
func (c Column) Classes() bool {
	seen := map[float64]bool{}
	for _, x := range c.Numbers {
		if math.IsNaN(x) {
			continue
		}
		if seen[x] = true; x != math.Trunc(x) || len(seen) > MaxLabels {
			return false
		}
	}
	return len(seen) > 0
}

// AsLabels returns the column's labels, or else its numbers cut by t. If t has
// no cuts, whole numbers are labels as they stand, and scores on both sides of
// zero are cut by Polarity, with a note. option is the name under which the
// user can give t.
func (c Column) AsLabels(t Thresholds, option study.Field, notes *Notes) ([]string, error) {
	label := t.label
	switch {
	case c.Labels != nil:
		if n := len(Distinct(c.Labels)); n > MaxLabels {
			return nil, study.Errorf(study.Invalid, "%q holds %d different labels, and the limit is %d", c.Name, n, MaxLabels)
		}
		return c.Labels, nil
	case t.Cuts != nil:
	case c.Classes():
		label = func(x float64) string { return strconv.Itoa(int(x)) }
	case slices.ContainsFunc(c.Numbers, func(x float64) bool { return x < 0 }):
		label = Polarity.label
		notes.Addf("The scores of %q count as negative up to -0.05 and as positive from 0.05; %s sets other cuts", c.Name, option)
	default:
		return nil, study.Errorf(study.Invalid, "%q holds scores: give the %s that turn them into labels", c.Name, option)
	}
	labels := make([]string, len(c.Numbers))
	for i, x := range c.Numbers {
		if !math.IsNaN(x) {
			labels[i] = label(x)
		}
	}
	return labels, nil
}

// Distinct returns the labels in use in any of the columns, sorted.
func Distinct(columns ...[]string) []string {
	seen := lists.Set(slices.Concat(columns...))
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen))
}

// NamesDiffer reports whether a column seems to call the reference's classes by other
// names, as "pos" for "positive": it lacks one of the reference's labels, and a fifth
// of its answers are none of them, nor of t's, nor of a polarity that both use.
func (t Thresholds) NamesDiffer(reference, column []string) bool {
	known := Distinct(reference)
	if len(Distinct(known, column)) == len(Distinct(column)) {
		return false
	}
	if len(Distinct(known, Polarity.Labels)) == len(Polarity.Labels) {
		known = Polarity.Labels
	}
	answers := lists.Filter(column, func(label string) bool { return label != "" })
	foreign := lists.Count(answers, func(label string) bool { return !slices.Contains(known, label) && !slices.Contains(t.Labels, label) })
	return 5*foreign >= max(len(answers), 1)
}

// Order sorts labels from the lowest to the highest, as far as the thresholds name them.
func (t Thresholds) Order(labels []string) []string {
	// As unsigned, the −1 of a label that is not named comes last.
	place := func(label string) uint { return uint(slices.Index(t.Labels, label)) }
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(place(a), place(b)) })
	return labels
}
