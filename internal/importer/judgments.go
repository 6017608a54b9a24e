package importer

import (
	"slices"

	"extrema/internal/importer/potato"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// judgmentLayouts start with the most usual, in whose terms a header that fits none is explained.
var judgmentLayouts = []layout{wide, tupleInCell, radioButtons, answersInJSON, long, longWithTwoMarks, bestRowsThenWorstRows,
	winnerAndLoser, verdicts, qualtricsProject, qualtricsQuestion, respondentsWithDesign}

var judgmentReader = &reader{of: OfJudgments, layouts: judgmentLayouts, guess: guessJudgments,
	prepare: func(t *table) {
		t.takeOrigins()
		t.take(RoleAnnotator, "person")
		if t.take(RoleTie, "tie"); t.Prompts && t.take(RolePrompt, "prompt", "promptid") >= 0 {
			t.take(RoleCategory, "category")
		}
	},
	isHeader: func(cells []string) bool {
		if tabular.Filled(cells) < 2 {
			return false
		}
		t := headerOnly(cells)
		t.takeOrigins()
		return slices.ContainsFunc(judgmentLayouts, func(l layout) bool {
			trial, _, fits := l.try(t)
			return fits || trial.progress() > 2
		})
	},
}

// Judgments are what a study's files hold, and how they were read.
type Judgments struct {
	Report
	// Datasets has the counted judgments of each dimension.
	Datasets []*study.Dataset
}

// Dataset returns the named dimension, or the only one if the name is empty.
func (j *Judgments) Dataset(dimension string) (*study.Dataset, error) {
	return pickDimension(j.Datasets, func(d *study.Dataset) string { return d.Dimension }, dimension)
}

// ReadJudgments reads the files as one study. The result is never nil: after a
// failure it has no Datasets, and its last Reading shows how far that file got.
func ReadJudgments(files []tabular.File, o Options) (*Judgments, error) {
	result := &Judgments{}
	if o.Design != nil {
		o = o.with(Settings{"layout": {RowPerRespondent.option()}})
	}
	all, err := judgmentReader.read(files, o, &result.Report)
	if err != nil {
		return result, err
	}
	var datasets []*study.Dataset
	for _, d := range all.dimensions {
		n := d.judgments.Len()
		for what, given := range map[string]int{"a Half": len(d.halves), "a prompt": len(d.promptOf)} {
			if given != 0 && given != n {
				return result, study.Errorf(study.Invalid, "%d of %d judgments have %s. Fill it in for the rest, or score the two kinds apart", given, n, what)
			}
		}
		data := &study.Dataset{Items: withListed(d.itemList().Items, all.listed), Dimension: d.name, Annotators: d.annotators.names, Attributes: all.attributesOf(d),
			Judgments: d.judgments, AnchorAnswers: d.anchors, Halves: d.halves, Timings: d.timings, Prompts: study.Prompts{Of: d.promptOf, Names: d.prompts.names}}
		for prompt := 0; len(d.categories) > 0 && prompt < len(d.prompts.names); prompt++ {
			data.Prompts.Categories = append(data.Prompts.Categories, d.categories[int32(prompt)])
		}
		data.Judgments.Items, datasets = len(data.Items), append(datasets, data)
		result.findSimilar(data.Items)
	}
	result.Datasets = datasets
	return result, nil
}

// codeJudgments is code, for which a column such as "emotion" that the layout has no use for is the dimension.
func (t *table) codeJudgments(judged []int, others ...int) error {
	if len(t.columns[RoleBest]) < 2 {
		t.take(RoleDimension, topicNames...)
	}
	if t.column(RoleAnnotator) < 0 && t.column(RoleQuestion) < 0 { // Rows that sum up several judgments name nobody.
		if err := t.askAboutCounts(); err != nil {
			return err
		}
	}
	return t.code(judged, others...)
}

// askAboutCounts asks if a column may say how often each row happened. One that only numbers the rows does not.
func (t *table) askAboutCounts() error {
	counts := lists.Filter(t.findEach([]string{"count", "n", "wins", "times", "frequency", "freq", "weight"}), func(column int) bool {
		return t.holdsNumbers(column) && !t.numbersRows(column)
	})
	if len(counts) == 0 {
		return nil
	}
	return t.ask(study.Messagef("%s may say how often each row happened, but a row counts once. Repeat each row that often", t.quoted(counts...)),
		Candidate{"each row counts once", Settings{"ignore": lists.Map(slices.Concat(t.columns[ignored], counts), t.key)}})
}

// The kinds of odd rows.
const (
	oddSameChoice = "with the same item as best and worst, where the two picks cancel"
	oddBlank      = "with one choice blank, where the other counts"
	oddUnmatched  = "with one choice that is not in the tuple, where the other counts"
	oddRepeat     = "with an item twice, where each occurrence counts"
	oddNoPrompt   = "with a blank prompt, which count as one prompt"
	oddUnanswered = "with no valid choice, skipped"
	oddNoTuple    = "with fewer than two items, skipped"
)

// A pick is a position in a tuple, scoring.Tie, or one of these.
const blankPick, unmatchedPick = scoring.None, -3

// addJudgment applies the rules for odd rows. dimension is 0 unless the picks' columns give it.
func (t *table) addJudgment(r row, dimension int32, shown []int32, best, worst int) {
	if t.at.tie > 0 && markOf(t.Values[r.cells[t.at.tie]]) == bestMark {
		best, worst = scoring.Tie, scoring.Tie
	}
	counts, repeats := true, false
	for i, code := range shown {
		repeats = repeats || slices.Contains(shown[:i], code)
	}
	switch {
	case len(shown) < study.MinTupleSize:
		t.odd(oddNoTuple, r.line)
		return
	case len(shown) > study.MaxTupleSize:
		t.bad(r.line, "the tuple has %d items, and the most is %d", len(shown), study.MaxTupleSize)
		return
	case best == scoring.Tie:
	case best < 0 && worst < 0:
		t.odd(oddUnanswered, r.line)
		return
	case best == worst:
		counts = t.odd(oddSameChoice, r.line)
	case best == unmatchedPick || worst == unmatchedPick:
		counts, best, worst = t.odd(oddUnmatched, r.line), max(best, blankPick), max(worst, blankPick)
	case best == blankPick || worst == blankPick:
		counts = t.odd(oddBlank, r.line)
	}
	if !counts || repeats && !t.odd(oddRepeat, r.line) || t.at.prompt > 0 && r.cells[t.at.prompt] == 0 && !t.odd(oddNoPrompt, r.line) {
		return
	}
	d := t.admit(r, dimension, r.cells[t.at.annotator])
	if d == nil {
		return
	} else if t.all.total == 1 && (t.reading.Layout == RowPerJudgment || t.reading.Layout == TwoItemsAndVerdict) {
		if d.judgments.Grow(len(t.Lines), len(shown)); t.at.prompt > 0 {
			d.promptOf = make([]int32, 0, len(t.Lines))
		}
	}
	items := t.all.shown[:0]
	for _, code := range shown {
		if items = append(items, d.items.number(t, code)); t.at.block > 0 {
			t.group(r, t.at.block, d.blocks, &d.items, items[len(items)-1])
		}
	}
	t.all.shown = items
	d.judgments.Add(scoring.Judgment{Shown: items, Best: best, Worst: worst, Annotator: d.annotators.number(t, r.cells[t.at.annotator])})
	if t.at.prompt > 0 {
		d.promptOf = append(d.promptOf, d.prompts.number(t, r.cells[t.at.prompt]))
		t.group(r, t.at.category, d.categories, &d.prompts, d.promptOf[len(d.promptOf)-1])
	}
	if cell := t.Values[r.origin(t.at.matters)]; cell != "" {
		t.addAnchors(r, d, cell)
	}
	switch half := t.Values[r.origin(t.at.half)]; half {
	case "":
	case "1", "2", "1.0", "2.0":
		d.halves = append(d.halves, half[0]-'1')
	default:
		t.err = t.Errorf(int(r.line), "the half is %s, but must be 1 or 2", tabular.Quote(half))
	}
}

// openPotato returns a project's answers as a table with a row per judgment.
func (c *collector) openPotato(file tabular.File, reading *Reading) (*tabular.Sheet, error) {
	project, err := potato.Read(file)
	if err != nil {
		return nil, err
	}
	c.listed = append(c.listed, project.Items...)
	reading.remark("Potato does not store its tuples, so they were drawn again from %s. They are right only if that is exactly as it was during collection.",
		tabular.QuoteAll(project.DataFiles))
	return project.Answers, nil
}

// withListed gives the judged items their listed texts, and adds those never
// shown: they belong to the study, and collection may go on.
func withListed(items, listed []study.Item) []study.Item {
	index := make(map[string]int32, len(listed))
	for i := 0; i < len(items) && len(listed) > 0; i++ {
		index[items[i].ID] = int32(i)
	}
	for _, item := range listed {
		at := enter(index, item.ID, &items, item)
		items[at].Text = item.Text
	}
	return items
}
