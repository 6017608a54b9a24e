package predict

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"extrema/internal/models"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// assignFolds splits the scored texts into folds of about one size. Texts of one
// group, and copies of one text, stay together: a model that had seen one of
// them would seem to predict the others.
func assignFolds(scored []models.Item, texts []text, folds int, seed uint64) ([]split, error) {
	clusters := clusterTexts(scored, texts)
	if len(clusters) < folds {
		return nil, study.Errorf(study.Invalid, "cross-validation in %d folds needs at least %d different texts or groups, and there are %d", folds, folds, len(clusters))
	}
	return dealFolds(clusters, folds, seed), nil
}

// dealFolds gives each cluster, the largest first, to the fold that is smallest so far.
func dealFolds(clusters [][]int, folds int, seed uint64) []split {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(clusters), func(a, b int) { clusters[a], clusters[b] = clusters[b], clusters[a] })
	slices.SortStableFunc(clusters, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })

	sizes, foldOf := make([]int, folds), map[int]int{}
	for _, cluster := range clusters {
		smallest := slices.Index(sizes, slices.Min(sizes))
		sizes[smallest] += len(cluster)
		for _, i := range cluster {
			foldOf[i] = smallest
		}
	}
	rows := slices.Sorted(maps.Keys(foldOf))
	return lists.Make(folds, func(fold int) split {
		return split{
			train: lists.Filter(rows, func(i int) bool { return foldOf[i] != fold }),
			test:  lists.Filter(rows, func(i int) bool { return foldOf[i] == fold }),
		}
	})
}

// clusterTexts returns the sets of rows that a chain of shared groups and equal
// texts ties together.
func clusterTexts(scored []models.Item, texts []text) [][]int {
	linked := scoring.NewUnionFind(len(scored))
	tie := func(firsts map[string]int, key string, i int) {
		if first, seen := firsts[key]; seen {
			linked.Union(int32(first), int32(i))
		} else {
			firsts[key] = i
		}
	}
	byText, byGroup := map[string]int{}, map[string]int{}
	for i, s := range scored {
		tie(byText, texts[i].folded, i)
		if s.Group != "" {
			tie(byGroup, s.Group, i)
		}
	}
	clusters := make([][]int, len(scored))
	for i := range scored {
		root := linked.Find(int32(i))
		clusters[root] = append(clusters[root], i)
	}
	return slices.DeleteFunc(clusters, func(rows []int) bool { return rows == nil })
}
