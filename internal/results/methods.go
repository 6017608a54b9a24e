package results

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"extrema/internal/forecast"
	"extrema/internal/study"
	"extrema/scoring"
)

// A MethodsText is a paragraph and the works that it cites. It is empty until something is counted.
type MethodsText struct {
	Paragraph  string
	References []string
}

// A methodsWriter collects the sentences of a methods paragraph.
type methodsWriter struct {
	census
	study      *study.Study
	kind       kind
	snapshot   *Snapshot
	english    *message.Printer
	sentences  []string
	references []string
}

// Methods returns the study's methods paragraph, which names the program's version.
func (s *Snapshot) Methods(version string) MethodsText {
	w := &methodsWriter{census: takeCensus(s.Ledger), study: s.Study, kind: s.kind, snapshot: s, english: message.NewPrinter(language.English)}
	if w.tasks == 0 {
		return MethodsText{}
	}
	s.kind.describeCollection(w)
	w.modelsUsed(s.Ledger)
	w.leftOut()
	w.screening()
	w.stopping()
	s.kind.describeScoring(w)
	for dimension := range s.Study.Dimensions {
		var curve *forecast.Curve
		var table *Table
		scoring.Parallel(func() { curve = s.CurveEnd(dimension) }, func() { table = s.Results(Choice{Dimension: dimension}) })
		s.kind.describeDimension(w, &s.Study.Dimensions[dimension], table)
		if n := curve.Now.Judgments; n < w.tasks {
			w.say("It was answered in %d of the %s.", n, w.number(w.tasks, "task"))
		}
		w.reliability(curve)
	}
	w.surveyMethods(s)
	if s.Study.Design.Origin != study.FromImport {
		w.say("The data were collected with Extrema.")
	}
	w.say("The analysis used Extrema %s, with seed %s.", version, strconv.FormatUint(s.Study.Design.Seed, 10))
	slices.Sort(w.references)
	return MethodsText{strings.Join(w.sentences, " "), slices.Compact(w.references)}
}

func (w *methodsWriter) say(format string, values ...any) {
	w.sentences = append(w.sentences, w.english.Sprintf(format, values...))
}

func (w *methodsWriter) cite(sources ...source) string {
	var cited []string
	for _, s := range sources {
		cited, w.references = append(cited, s.cited), append(w.references, s.listed)
	}
	return "(" + strings.Join(cited, "; ") + ")"
}

func (w *methodsWriter) number(n int, noun string) string { return w.between(span{n, n}, noun) }

func (w *methodsWriter) between(s span, noun string) string {
	if s.most != 1 {
		noun += "s"
	}
	if s.least == s.most {
		return w.english.Sprintf("%d %s", s.most, noun)
	}
	return w.english.Sprintf("%d to %d %s", s.least, s.most, noun)
}

// question introduces a dimension with as much as is known of it. The clauses follow its question.
func (w *methodsWriter) question(d *study.Dimension, clauses ...string) {
	var parts []string
	if d.Question != "" {
		parts = append(parts, fmt.Sprintf("%s asked “%s”", w.askedOf(), d.Question))
	}
	text := strings.Join(append(parts, clauses...), " and ")
	if text != "" && !strings.HasSuffix(text, "?”") && !strings.HasSuffix(text, ".”") {
		text += "."
	}
	switch several := len(w.study.Dimensions) > 1; {
	case several && text == "":
		w.say("The figures for %s follow.", d.Name)
	case several:
		w.say("For %s, %s", d.Name, text)
	case text != "":
		w.say("%s", study.Capitalised(text))
	}
}

func (w *methodsWriter) reliability(c *forecast.Curve) {
	standard := c.Now.Standard
	if !standard.Known() {
		w.say("There were too few data to measure reliability.")
		return
	}
	w.kind.describeSplits(w, c.Now)
	if standard.Items < c.Items {
		w.say("It rests on the items that both halves scored: on average %d of the %d.", standard.Items, c.Items)
	}
	if len(w.models) > 0 {
		w.say("As it includes model-labelled answers, it does not show how well people agree.")
	} else if c.Now.People.Alone() {
		w.say("With one annotator, this shows only their consistency, and not whether other people would agree.")
	} else if c.Firm(c.Now) {
		w.replication(c.Now)
	}
	// Alpha is given for all ratings, since dropping outliers raises it whatever they are worth.
	if all := c.Now.Cleanups; len(all) > 0 && !math.IsNaN(all[0].Alpha) {
		w.say("Krippendorff’s α %s over all ratings was %.3f with the interval metric and %.3f with the ordinal one.", w.cite(krippendorff), all[0].Alpha, all[0].OrdinalAlpha)
		if w.study.Settings.Trim > 0 {
			w.say("With no rating dropped, split-half ρ was %.3f.", all[0].Standard.Spearman)
		}
	}
}

func (w *methodsWriter) replication(p forecast.Point) {
	people := "with other people"
	if p.People.Unnamed {
		people = "with the same people"
	}
	w.say("Replication reliability, the expected rank correlation with a new study of the same size %s, was %.3f (standard error %.3f).", people, p.Replication.Value, p.Replication.Stderr)
	w.kind.describeReplication(w, p)
	if p.People.Unnamed {
		w.say("The data do not name annotators, so it cannot allow for differences between people.")
	}
}

// stepUp says how the correlation of some halves, which share their annotators, gave the replication figure.
func (w *methodsWriter) stepUp(p forecast.Point, halves string) {
	tastes := ""
	if !p.People.Unnamed {
		tastes = ", and removed any agreement due to individual annotators’ lasting preferences, as estimated from the model’s residuals"
	}
	w.say("To estimate it, we applied the Spearman-Brown correction %s to %s%s.", w.cite(brown, spearman), halves, tastes)
}
