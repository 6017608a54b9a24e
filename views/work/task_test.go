package work

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"extrema/internal/study"
)

// A task's page is rendered for every judgment.
func BenchmarkTask(b *testing.B) {
	word := study.ItemView{Text: "word"}
	output := study.ItemView{Context: "How long should rice cook?", Text: "It **depends**.\n\n" + strings.Repeat("- Water boils sooner where the air is thin, so it takes longer.\n", 5)}
	rated, compared := study.New(study.Rated), study.New(study.BestWorst)
	rated.Dimensions = []study.Dimension{{Question: "How pleasant is it?", Scale: study.Scale{Min: 1, Max: 9}}}
	compared.Design.Kind, compared.Design.Ties = study.Systems, true
	for st, items := range map[*study.Study][]study.ItemView{
		study.New(study.BestWorst): slices.Repeat([]study.ItemView{word}, 4), rated: {word}, compared: slices.Repeat([]study.ItemView{output}, 5),
	} {
		b.Run(string(st.Variant()), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, Task(Page{Study: st}, TaskForm{Task: &study.Task{Items: items}}).Render(b.Context(), io.Discard))
			}
		})
	}
}
