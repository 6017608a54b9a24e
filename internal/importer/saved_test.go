package importer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/tabular"
)

func TestTuplesOfMixedSizes(t *testing.T) {
	const head = "Item1,Item2,Item3,Item4,best,worst\n"
	for _, c := range [][3]string{
		{"floats from pandas", head + "1,2,3,4.0,4,1.0\n4,5,6,,5,\n", "(unnamed): 1- 2 3 4+|(unnamed): 4 5+ 6"},
		{"with decimal commas", "Item1;Item2;Item3;best;worst\n1;2;3,0;3,0;1\n", "(unnamed): 1- 2 3+"},
		{"items with decimals", head + "1.0,1,2,,1,1.0\n", "(unnamed): 1.0- 1+ 2"},
		{"NA twice", head + "a,b,NA,NA,a,b\na,b,c,NA,c,NA\n", "(unnamed): a+ b-|(unnamed): a b c+"},
		{"NA in many tuples", head + "a,b,c,NA,1,2\nb,c,d,NA,1,2\nc,d,e,NA,1,2\nd,e,f,NA,1,2\ne,f,g,NA,1,2\n", "(unnamed): a+ b- c|(unnamed): b+ c- d|(unnamed): c+ d- e|(unnamed): d+ e- f|(unnamed): e+ f- g"},
		{"an item called NA", head + "a,b,NA,c,a,b\na,b,c,NA,NA,b\n", "(unnamed): a+ b- NA c|(unnamed): a b- c NA+"},
		{"blanks trimmed from the end", head + "a,b,c,d,a\n", "(unnamed): a+ b c d"},
	} {
		t.Run(c[0], func(t *testing.T) {
			dataset, _ := onlyDataset(t, Options{}, textFile("f.csv", c[1]))
			assert.Equal(t, c[2], strings.Join(spelled(dataset), "|"))
		})
	}
	_, read := onlyDataset(t, Options{}, textFile("f.csv", head+"w,x,y,NA,w,x\n"))
	assert.Contains(t, read.Files[0].Remarks[0].String(), `"NA" was read as an item`)

	for _, short := range []string{"a,b,c,c,a", "a,b,c,3,1", "a,b,b,a"} {
		_, err := ReadJudgments([]tabular.File{textFile("f.csv", head+"a,b,c,d,a,b\n"+short)}, Options{})
		assert.ErrorContains(t, err, "line 3: the row is short of cells")
	}

	tuples, err := ReadTuples(textFile("f.csv", "Item1,Item2,Item3,Item4\n1,2,3.0,4.0\n3,4,NA,NA\n"), Options{})
	require.NoError(t, err)
	assert.Equal(t, [][]int32{{0, 1, 2, 3}, {2, 3}}, tuples.Tuples)
}

func TestAnotherHeaderInAnotherCase(t *testing.T) {
	text := "Item1,Item2,best,worst\n" + strings.Repeat("x,y,x,y\n", 9) + "item1,item2,Worst,Best\nx,y,y,x\n"
	_, err := ReadJudgments([]tabular.File{textFile("f.csv", text)}, Options{})
	assert.ErrorContains(t, err, "line 11: this is another header")
}

func TestRatedWordsThatNameRoles(t *testing.T) {
	for _, word := range []string{"image", "judge", "status", "dimension"} {
		read, err := ReadRatings([]tabular.File{textFile("f.csv", "id,calm,"+word+",sad,angry\nann,7,5,2,1\nbo,8,4,3,2\n")}, Options{})
		require.NoError(t, err)
		assert.Contains(t, spelledRatings(read), "rating/"+word+"/bo=4")
	}
	read, err := ReadRatings([]tabular.File{textFile("f.csv", "item,joy,fear,anger,judge\n1,7,5,2,1\n1,8,4,3,2\n")}, Options{})
	require.NoError(t, err)
	assert.Contains(t, spelledRatings(read), "fear/1/2=4")
	read, err = ReadRatings([]tabular.File{textFile("f.csv", "joy,fear,anger,item\n7,5,2,1\n8,4,3,2\n")}, Options{})
	require.NoError(t, err)
	assert.Contains(t, spelledRatings(read), "fear/2/(unnamed)=4")
}

func TestRatingColumnsAreNotPooledUnasked(t *testing.T) {
	_, err := ReadRatings([]tabular.File{textFile("f.csv", "word,Dimension,valence,arousal\nx,emotion,1,9\n")}, Options{})
	assert.ErrorContains(t, err, `"valence", "arousal" would be pooled`)
}

func TestKnownAnswersNameNoOption(t *testing.T) {
	for _, text := range []string{"Item\n\xe9\n", "I\x00t\x00"} {
		_, err := ReadGold(textFile("f.csv", text), &study.Study{})
		require.ErrorContains(t, err, `"CSV UTF-8"`)
		assert.NotContains(t, err.Error(), "--")
		assert.Equal(t, study.Invalid, study.CodeOf(err))
	}
}

func TestAHeaderIsNotTakenForAJudgment(t *testing.T) {
	byNumber := Options{Settings: Settings{"items": {"1", "2"}, "best": {"3"}, "worst": {"4"}}}
	for text, want := range map[string][]string{
		"left,right,choice1,choice2\nx,y,2,1\n":      {"(unnamed): x- y+"},
		"x,y,option1,option2\nx,z,option2,option1\n": {"(unnamed): x+ y-", "(unnamed): x- z+"},
	} {
		dataset, _ := onlyDataset(t, byNumber, textFile("f.csv", text))
		assert.Equal(t, want, spelled(dataset))
	}
}

func TestAttributesUnderAHeaderOfTwoRows(t *testing.T) {
	file, err := ReadAttributeFile(textFile("f.csv", "Who,About,About\nannotator,country,age\na,Chile,31\n"))
	require.NoError(t, err)
	assert.Equal(t, []string{"country", "age"}, file.Columns)
}

func TestPublishedScoresAreNotTheirOwnItems(t *testing.T) {
	_, err := ReadPublished(textFile("f.csv", "score\n0.5\n0.25\n"), "")
	assert.ErrorContains(t, err, "needs a column of items")
}
