package analysis

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"extrema/internal/study"
)

func TestEveryVariantHasAKind(t *testing.T) {
	for _, variant := range study.Variants() {
		_, listed := kinds[variant]
		assert.Equal(t, variant != study.RatingScales, listed, "only ratings need no kind: %v", variant)
	}
}
