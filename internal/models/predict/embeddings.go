package predict

import (
	"context"
	"math"
	"slices"

	"extrema/internal/models"
	"extrema/internal/study/lists"
)

const (
	firstEmbeddingColumn = 1 + lexiconFeatures
	// squaredLength is that of a text's two n-gram parts. Embeddings are brought to it
	// on average, so that the same penalties suit them.
	squaredLength = 2
	// Beyond mostTuned training texts, the penalty matters little and is slow to choose.
	mostTuned  = 2000
	innerFolds = 3
)

// penaltyFactors are tried in turn, for as long as each does better than the last.
var penaltyFactors = []float64{64, 16, 4, 1, 0.25}

// embeddings are centred and scaled, since a model's vectors often share one large
// direction and have any length. No score takes part in that, so the folds share it.
type embeddings struct {
	vectors [][]float32
	mean    []float64
	factor  float64
	// clusters are the sets of scored texts that must stay in one fold.
	clusters [][]int
}

func embed(ctx context.Context, in Input) (*embeddings, error) {
	vectors, err := in.Embed(ctx, lists.Map(slices.Concat(in.Scored.Items, in.Unscored), models.Item.Wording))
	if err != nil {
		return nil, err
	}
	scored := vectors[:len(in.Scored.Items)]
	e, squares := &embeddings{vectors: vectors, mean: make([]float64, len(vectors[0]))}, 0.0
	for n, vector := range scored {
		for k, value := range vector { // Welford's update, which leaves equal vectors no spread.
			gap := float64(value) - e.mean[k]
			e.mean[k] += gap / float64(n+1)
			squares += gap * (float64(value) - e.mean[k])
		}
	}
	if squares > 0 {
		e.factor = math.Sqrt(squaredLength * float64(len(scored)) / squares)
	}
	return e, nil
}

func (e *embeddings) appendTo(entries []entry, text int) []entry {
	entries = slices.Grow(entries, len(e.mean))
	for k, value := range e.vectors[text] {
		entries = append(entries, entry{int32(firstEmbeddingColumn + k), float32(e.factor * (float64(value) - e.mean[k]))})
	}
	return entries
}

// chooseLoss sets the penalty for embeddings by cross-validation within the training
// rows, since how much they say about the scores differs from model to model.
func (c *corpus) chooseLoss(ctx context.Context, train []int) (loss, error) {
	usual := losses[c.model]
	if c.embeddings == nil || len(train) > mostTuned {
		return usual, nil
	}
	clusters := lists.Filter(c.embeddings.clusters, func(rows []int) bool { return slices.Contains(train, rows[0]) })
	if len(clusters) < innerFolds {
		return usual, nil
	}
	splits, estimates := dealFolds(clusters, innerFolds, 0), make([]float64, len(c.scores))
	best, least := usual, math.Inf(1)
	for _, factor := range penaltyFactors {
		l, squares := loss{ridge: usual.ridge * factor, tube: usual.tube, bound: usual.bound / factor}, 0.0
		for _, s := range splits {
			if err := c.regress(ctx, s, l, estimates); err != nil {
				return l, err
			}
		}
		for _, i := range train {
			squares += (estimates[i] - c.scores[i]) * (estimates[i] - c.scores[i])
		}
		if squares >= least {
			break
		}
		best, least = l, squares
	}
	return best, nil
}
