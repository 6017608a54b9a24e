package setup

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"extrema/internal/study"
)

func TestEveryVariantHasItsKind(t *testing.T) {
	for _, variant := range study.Variants() {
		k := kinds[variant](&study.Study{})
		for i, required := range []any{k.design, k.addingItems, k.keyColumns, k.designFields, k.designSettings, k.ownDesignFields, k.plan, k.peopleFigure, k.listHint, k.sample, k.bestLabel, k.worstLabel, k.keyFields, k.importFigures} {
			assert.NotZero(t, required, "%v lacks required field %d", variant, i)
		}
	}
}

func TestEveryPresetServesAGoal(t *testing.T) {
	var offered, all []string
	for _, g := range goals {
		offered = append(offered, g.presets...)
	}
	for _, preset := range study.Presets() {
		all = append(all, preset.Name)
	}
	assert.ElementsMatch(t, all, offered)
}
