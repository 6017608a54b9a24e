package predict

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/stat"

	"extrema/internal/models"
	"extrema/internal/models/words"
	"extrema/internal/study/lists"
)

// intercept is the constant feature. It also keeps an empty text's vector from
// being all zero.
const intercept = 0.5

type text struct {
	folded  string
	finding finding
}

// A corpus holds what each text gives on its own, with no other text's help.
// The scored texts come first.
type corpus struct {
	model   Model
	texts   []text
	scores  []float64
	lexicon *lexicon
	// sameScale is set where the lexicon is known to be on the scale of the scores.
	sameScale bool
	counter   *counter
	// embeddings, unless nil, take the place of the n-grams.
	embeddings *embeddings
	// vectors holds those of the scored texts, which use the first width columns.
	// The others may be many, so each is made when it is needed, and let go.
	vectors []vector
	width   int
}

func newCorpus(ctx context.Context, in Input, model Model) (*corpus, error) {
	c := &corpus{model: model, scores: in.Scored.Human.Numbers}
	if in.Lexicon != nil {
		c.lexicon = newLexicon(*in.Lexicon)
	}
	for _, item := range slices.Concat(in.Scored.Items, in.Unscored) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t := text{folded: words.Fold(item.Wording())}
		if c.lexicon != nil {
			t.finding = c.lexicon.find(words.Tokens(t.folded))
		}
		c.texts = append(c.texts, t)
	}
	return c, nil
}

// addVectors makes those of the scored texts.
func (c *corpus) addVectors(ctx context.Context, in Input) (err error) {
	plain := firstEmbeddingColumn
	if in.Embed != nil {
		if c.embeddings, err = embed(ctx, in); err != nil {
			return err
		}
		plain += len(c.embeddings.mean)
		c.embeddings.clusters = clusterTexts(in.Scored.Items, c.texts)
	}
	c.counter = newCounter(plain)
	for i := 0; i < len(c.scores) && c.model != Lexicon && ctx.Err() == nil; i++ {
		c.vectors = append(c.vectors, c.vector(i))
	}
	c.width = c.counter.width()
	return ctx.Err()
}

// vector returns the i-th text's. Only one goroutine may ask for unscored texts.
func (c *corpus) vector(i int) vector {
	if i < len(c.vectors) {
		return c.vectors[i]
	}
	t, plain := c.texts[i], []entry{{0, intercept}}
	if c.lexicon != nil {
		for k, value := range c.lexicon.features(t.finding) {
			plain = append(plain, entry{int32(1 + k), float32(value)})
		}
	}
	if c.embeddings != nil {
		return vector{plainPart: c.embeddings.appendTo(plain, i)}
	}
	return vector{plainPart: plain, charPart: c.counter.charGrams(t.folded), wordPart: c.counter.wordGrams(t.folded)}
}

// A split names the rows to learn from and the rows to estimate.
type split struct{ train, test []int }

// estimate learns from the split's training rows, and writes the estimates of
// its test rows into estimates.
func (c *corpus) estimate(ctx context.Context, s split, estimates []float64) error {
	if c.model == Lexicon {
		c.averageLexicon(s, estimates)
		return nil
	}
	l, err := c.chooseLoss(ctx, s.train)
	if err != nil {
		return err
	}
	return c.regress(ctx, s, l, estimates)
}

func (c *corpus) regress(ctx context.Context, s split, l loss, estimates []float64) error {
	known := lists.At(c.scores, s.train)
	mean, sd := stat.PopMeanStdDev(known, nil)
	y := lists.Map(known, func(score float64) float64 { return (score - mean) / cmp.Or(sd, 1) })
	m, err := fitLinear(ctx, lists.At(c.vectors, s.train), y, c.width, l)
	if err != nil {
		return err
	}
	lowest, highest := slices.Min(known), slices.Max(known)
	for _, i := range s.test {
		if err := ctx.Err(); err != nil {
			return err
		}
		row := m.scale(c.vector(i))
		estimates[i] = min(max(mean+sd*m.dot(&row), lowest), highest)
	}
	return nil
}

// averageLexicon gives a text with no listed word the mean of the known scores,
// or the lexicon's own mean if that is on another scale.
func (c *corpus) averageLexicon(s split, estimates []float64) {
	fallback := stat.Mean(lists.At(c.scores, s.train), nil)
	if c.lexiconScaleDiffers(s.train) {
		fallback = c.lexicon.mean
	}
	for _, i := range s.test {
		estimates[i] = fallback
		if f := c.texts[i].finding; f.words > 0 {
			estimates[i] = f.mean
		}
	}
}

func (c *corpus) lexiconScaleDiffers(rows []int) bool {
	rows = lists.Filter(rows, func(i int) bool { return c.texts[i].finding.words > 0 })
	averages := lists.Map(rows, func(i int) float64 { return c.texts[i].finding.mean })
	return !c.sameScale && models.ScalesDiffer(lists.At(c.scores, rows), averages)
}
