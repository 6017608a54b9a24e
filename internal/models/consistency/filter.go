package consistency

import (
	"context"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"extrema/internal/models"
	"extrema/internal/models/words"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
)

// maxWords bounds the different words of one text, since the distance takes
// time in about their cube.
const maxWords = 500

// A Filter drops the paraphrases whose Word Mover's Distance from their group's
// first text is not below a threshold.
type Filter struct {
	// Vectors is a file in word2vec's text format.
	Vectors io.Reader
	// Threshold is the given threshold. Leave it zero to use instead the median
	// distance of Trusted, pairs of texts known to mean the same.
	Threshold float64
	Trusted   [][2]string
	Progress  models.Progress
}

// A Paraphrase is a text of a group other than its first.
type Paraphrase struct {
	Item models.Item
	// Distance is NaN, and the text is dropped, if either text has no known word.
	Distance float64
	Kept     bool
}

// Filtered is a sheet without its far paraphrases.
type Filtered struct {
	Sheet       models.Sheet
	Threshold   float64
	Paraphrases []Paraphrase
	Notes       models.Notes
}

// Apply measures every paraphrase of the sheet.
func (f Filter) Apply(ctx context.Context, sheet models.Sheet) (*Filtered, error) {
	if (f.Threshold > 0) == (len(f.Trusted) > 0) {
		return nil, study.Errorf(study.Invalid, "the paraphrase filter needs either a threshold above zero (%s) or trusted pairs (%s)", study.Field("max-distance"), study.Field("trusted"))
	}
	var rows []int
	var pairs [][2]string
	for _, group := range groupsOf(sheet.Items) {
		for _, row := range group.Rows[1:] {
			rows = append(rows, row)
			pairs = append(pairs, [2]string{sheet.Items[group.Rows[0]].Wording(), sheet.Items[row].Wording()})
		}
	}
	distances, err := f.measure(ctx, append(pairs, f.Trusted...))
	if err != nil {
		return nil, err
	}
	result := &Filtered{Threshold: f.Threshold}
	if len(f.Trusted) > 0 {
		trusted := slices.DeleteFunc(distances[len(rows):], math.IsNaN)
		if len(trusted) == 0 {
			return nil, study.Errorf(study.Invalid, "no trusted pair has words of the word vectors in both its texts")
		}
		result.Threshold = scoring.Median(trusted)
		result.Notes.Addf("The threshold is %.6f, the median distance of the %d trusted pairs (of %d) that have known words", result.Threshold, len(trusted), len(f.Trusted))
	}
	dropped := make([]bool, len(sheet.Items))
	var far, unknown []string
	for k, row := range rows {
		p := Paraphrase{Item: sheet.Items[row], Distance: distances[k], Kept: distances[k] < result.Threshold}
		result.Paraphrases = append(result.Paraphrases, p)
		if dropped[row] = !p.Kept; math.IsNaN(p.Distance) {
			unknown = append(unknown, p.Item.ID)
		} else if !p.Kept {
			far = append(far, p.Item.ID)
		}
	}
	result.Notes.AddItems("Paraphrases dropped because their distance is not below the threshold", far)
	result.Notes.AddItems("Paraphrases dropped because they or their group's first text have no word with a vector", unknown)
	result.Sheet = sheet.Filter(func(row int) bool { return !dropped[row] })
	return result, nil
}

func (f Filter) measure(ctx context.Context, pairs [][2]string) ([]float64, error) {
	v, err := readVectors(ctx, f.Vectors, pairs)
	if err != nil {
		return nil, err
	}
	distances := make([]float64, len(pairs))
	return distances, models.RunSteps(ctx, len(pairs), f.Progress, func(i int) (err error) {
		distances[i], err = v.distance(pairs[i])
		return err
	})
}

// A bag counts the known words of a text.
type bag struct {
	words, counts []int
	total         int
}

func (v *vectors) bag(text string) (bag, error) {
	var b bag
	for word := range v.index.Matches(words.Tokens(words.Fold(text))) {
		at := slices.Index(b.words, word)
		if at < 0 {
			if at = len(b.words); at == maxWords {
				return b, study.Errorf(study.TooLarge, "the text %.40q… has more than %d different words, the limit for Word Mover's Distance", text, maxWords)
			}
			b.words, b.counts = append(b.words, word), append(b.counts, 0)
		}
		b.counts[at]++
		b.total++
	}
	return b, nil
}

// times returns the counts multiplied by a factor.
func (b bag) times(factor int) []int {
	return lists.Map(b.counts, func(count int) int { return count * factor })
}

// distance returns the Word Mover's Distance (Kusner et al. 2015): the least
// mean Euclidean distance over which one text's words can be moved onto the other's.
func (v *vectors) distance(pair [2]string) (float64, error) {
	a, err := v.bag(pair[0])
	if err != nil {
		return 0, err
	}
	b, err := v.bag(pair[1])
	if err != nil || a.total == 0 || b.total == 0 {
		return math.NaN(), err
	}
	gap := make([]float64, len(v.points[0]))
	cost := lists.Map(a.words, func(from int) []float64 {
		return lists.Map(b.words, func(to int) float64 { return floats.Norm(floats.SubTo(gap, v.points[from], v.points[to]), 2) })
	})
	// Scaling each side by the other's length makes the masses whole and equal.
	return transport(a.times(b.total), b.times(a.total), cost) / float64(a.total*b.total), nil
}

// Dropped returns the paraphrases that were not kept.
func (f *Filtered) Dropped() []Paraphrase {
	return lists.Filter(f.Paraphrases, func(p Paraphrase) bool { return !p.Kept })
}

// Table returns item,group,text,distance,kept for every paraphrase.
func (f *Filtered) Table() tabular.Table {
	return tabular.NewTable([]string{"item", "group", "text", "distance", "kept"}, len(f.Paraphrases), func(cells []tabular.Cell, i int) []tabular.Cell {
		p := f.Paraphrases[i]
		return append(cells, tabular.Text(p.Item.ID), tabular.Text(p.Item.Group), tabular.Text(p.Item.Wording()), tabular.Number(p.Distance), tabular.Bool(p.Kept))
	})
}
