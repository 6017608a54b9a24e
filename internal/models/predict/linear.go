package predict

import (
	"context"
	"math"
	"math/rand/v2"

	"extrema/internal/study/lists"
)

// A loss sets the problem that fitLinear solves, in its dual form:
//
//	minimise ½‖Xᵀβ‖² + ½·ridge·‖β‖² − yᵀβ + tube·‖β‖₁, with every |β| ≤ bound.
//
// With no tube and no bound that is ridge regression; with no ridge it is
// support vector regression whose C is the bound.
type loss struct{ ridge, tube, bound float64 }

// The settings are for scores of unit variance, so they suit any scale.
var losses = map[Model]loss{
	Ridge: {ridge: 1.25, bound: math.Inf(1)},
	SVR:   {tube: 0.2, bound: 0.4},
}

const (
	maxPasses = 200
	// tolerance is the root mean square change, in SDs of the scores, that the
	// steps of the last pass may make to their own rows' estimates.
	tolerance = 2e-3
)

// fitLinear finds the weights Xᵀβ by coordinate descent on β.
func fitLinear(ctx context.Context, train []vector, y []float64, width int, l loss) (*linear, error) {
	m := newLinear(train, width)
	rows, betas := lists.Map(train, m.scale), make([]float64, len(train))
	random := rand.New(rand.NewPCG(0, 0))
	for range maxPasses {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		change := 0.0
		for _, i := range random.Perm(len(rows)) {
			row := &rows[i]
			pull, curvature := y[i]-m.dot(row)+row.squares*betas[i], row.squares+l.ridge
			beta := math.Copysign(min(max(math.Abs(pull)-l.tube, 0)/curvature, l.bound), pull)
			if step := beta - betas[i]; step != 0 {
				m.add(row, step)
				betas[i] = beta
				change += step * step * curvature * curvature
			}
		}
		if change <= tolerance*tolerance*float64(len(rows)) {
			break
		}
	}
	return m, nil
}
