package importer

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/tabular"
)

const exportHeader = "Item1,Item2,Item3,BestItem,WorstItem,Annotator,Dimension,Status,Time,Seconds"

func TestJudgmentLayouts(t *testing.T) {
	for _, c := range [][3]string{
		{"lettered columns", "option_a,option_b,option_c,most_positive,most_negative\nx,y,z,B,(c)\n", "(unnamed): x y+ z-"},
		{"choices name columns", "t1,t2,t3,best,worst\nx,y,z,t2,t1\n", "(unnamed): x- y+ z"},
		{"ids beside texts", "id1,text1,id2,text2,best,worst\n7,x,8,y,y,x\n", "(unnamed): x- y+"},
		{"items before positions", "Item1,Item2,Item3,best,worst\n3,1,2,3,1\n", "(unnamed): 3+ 1- 2"},
		{"positions among numbered items", "Item1,Item2,Item3,best,worst\n3,1,9,3,2\n", "(unnamed): 3 1- 9+"},
		{"floats from pandas", "Item1,Item2,best,worst\n17,18,18.0,17.0\n", "(unnamed): 17- 18+"},
		{"a gap in the tuple", "Item1,Item2,Item3,best,worst\nx,,z,3,1\n", "(unnamed): x- z+"},
		{"row names from R", "\"Item1\",\"Item2\",\"best\",\"worst\"\n\"1\",\"x\",\"y\",\"x\",NA\n", "(unnamed): x+ y"},
		{"id numbers the rows", "id,Item1,Item2,best,worst\n1,x,y,x,y\n2,x,z,x,z\n", "(unnamed): x+ y-|(unnamed): x+ z-"},
		{"id is the respondent", "id,Item1,Item2,best,worst\n1,x,y,x,y\n1,x,z,x,z\n", "1: x+ y-|1: x+ z-"},
		{"a foreign status", "Item1,Item2,best,worst,Status\nx,y,x,y,Approved\nx,y,y,x,test\n", "(unnamed): x+ y-"},
		{"our own status", exportHeader + "\nx,y,,x,y,ann,v,counted,,\nx,y,z,y,x,bo,v,excluded,,\n", "ann: x+ y-"},
		{"two columns of marks", "respondent,set,item,best,worst\nr,1,x,1,0\ns,1,x,0,1\nr,1,y,0,1\ns,1,y,1,0\n", "r: x+ y-|s: x- y+"},
		{"one person's unchosen options", "id,best_text,worst_text,best,worst,option1,option2\n7,young,old,p,q,r,s\n7,young,old,t,u,v,w\n", "7: p+ q- r s|7: t+ u- v w"},
		{"Qualtrics", "ResponseId,Item1,Item2,Best,Worst\nResponse ID,Item1,Item2,\"Which is\nbest?\",Worst?\n\"{\"\"ImportId\"\":1}\",a,b,c,d\nR_1,x,y,x,y\n", "R_1: x+ y-"},
		{"Toloka", "INPUT:t_1,INPUT:t_2,OUTPUT:best,OUTPUT:worst,GOLDEN:best,GOLDEN:worst,ASSIGNMENT:worker_id\nx,y,1,2,,,u\nx,y,2,1,2,1,u\n", "u: x+ y-"},
		{"radio buttons", "WorkerId,Input.a,Input.b,Answer.best.a,Answer.best.b,Answer.worst.a,Answer.worst.b\nu,x,y,false,true,true,false\n", "u: x- y+"},
		{"a list in a cell", "tuple,best,worst\n\"['x, too', \"\"it's\"\"]\",2,1\n\"[007, 'null', no]\",1,3\n", "(unnamed): x, too- it's+|(unnamed): 007+ null no-"},
		{"max and min", "w1,w2,max,min\nx,y,2E+00,１\n", "(unnamed): x- y+"},
		{"JSON by column", `{"Item1":{"0":"x","1":7},"Item2":{"0":"y","1":"y"},"best":["x",7],"worst":["y",null]}`, "(unnamed): x+ y-|(unnamed): 7+ y"},
		{"a Markdown fence", "```csv\nItem1,Item2,best,worst\nx,y,x,y\n```\n", "(unnamed): x+ y-"},
		{"JSON Lines", `{"items":["x","y"],"answer":{"best":2,"worst":1},"user":"u"}` + "\n" + `{"user":"v","items":["x","y","z"],"answer":{"best":3,"worst":1}}`, "u: x- y+|v: x- y z+"},
	} {
		t.Run(c[0], func(t *testing.T) {
			dataset, _ := onlyDataset(t, Options{}, textFile("f.csv", c[1]))
			assert.Equal(t, c[2], strings.Join(spelled(dataset), "|"))
		})
	}
}

func TestAmbiguityNamesTheOptionThatSettlesIt(t *testing.T) {
	for _, c := range []struct {
		text, option string
		settled      Options
	}{
		{"left,right,best,worst\nx,y,x,y\n", "--items", Options{Settings: Settings{"items": {"left", "right"}}}},
		{"id1,id2,text1,text2,best,worst\n7,8,x,y,1,2\n", "--items", Options{Settings: Settings{"items": {"text1", "text2"}}}},
		{"Item1,Item2,top,bottom\nx,y,x,y\n", "--best", Options{Settings: Settings{"best": {"top"}, "worst": {"bottom"}}}},
		{"Item1,Item2,best,worst\nx,y,0,1\n", "position-from-0", Options{Settings: Settings{"choices": {"position-from-0"}}}},
		{"x,y,x,y\n", "--items 1,2 --best 3 --worst 4", Options{Settings: Settings{"items": {"1", "2"}, "best": {"3"}, "worst": {"4"}}}},
	} {
		read, err := ReadJudgments([]tabular.File{textFile("f.csv", c.text)}, Options{})
		assert.ErrorContains(t, err, c.option)
		assert.NotEmpty(t, read.Files[0].Columns, "the upload page offers these for correction")
		dataset, _ := onlyDataset(t, c.settled, textFile("f.csv", c.text))
		assert.Equal(t, []string{"(unnamed): x+ y-"}, spelled(dataset))
	}
}

func TestJudgmentRefusals(t *testing.T) {
	const head = "Item1,Item2,best,worst\n"
	for text, want := range map[string]string{
		head + "x,y,x,y\nx,y,p,q\n": `line 3: the choice "p" is not in its tuple`,
		head + "x,y,x,y,z\n":        "line 2: the row has 5 cells",
		head + strings.Repeat("x,y,x,y\n", 9) + "Item1,Item2,worst,best\n":            "line 11: this is another header",
		"ITEM1,ITEM2,ITEM3,ITEM4,BEST,WORST\n" + strings.Repeat("1,-1,0,0,1,2\n", 10): "lacks with --items",
		head: "no rows under the header",
		"Item1,Item2,Item4,best,worst\nx,y,z,x,y\n":        "--items",
		"id,block,item,value\n1,1,x,1\n1,1,y,1\n":          "line 3: the tuple that starts on line 2 has a second best",
		exportHeader + "\nx,y,z,x,y,ann,v,practice,,\n":    `"practice" (1)`,
		exportHeader + ",Half\nx,y,,x,y,a,v,counted,,,3\n": "must be 1 or 2",
	} {
		_, err := ReadJudgments([]tabular.File{textFile("f.csv", text)}, Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestOddRowsAreReported(t *testing.T) {
	file := textFile("f.csv", "Item1,Item2,Item3,best,worst\nx,y,z,x,x\nx,y,z,,z\nx,y,z,x,q\nx,x,Z,x,Z\nx,y,new,,\n")
	dataset, read := onlyDataset(t, Options{}, file)
	assert.Equal(t, []string{"(unnamed): x+- y z", "(unnamed): x y z-", "(unnamed): x+ y z", "(unnamed): x+ x Z-"}, spelled(dataset))
	assert.Equal(t, []OddRows{{oddSameChoice, 1, []int{2}}, {oddBlank, 1, []int{3}}, {oddUnmatched, 1, []int{4}}, {oddRepeat, 1, []int{5}}, {oddUnanswered, 1, []int{6}}}, read.Files[0].Odd)
	assert.Equal(t, [][]string{{"z", "Z"}}, read.Similar)

	_, err := ReadJudgments([]tabular.File{file}, Options{Settings: Settings{"strict": {On}}})
	assert.ErrorContains(t, err, "line 2")
}

func TestSeveralFilesAreOneStudy(t *testing.T) {
	ann, bo := textFile("ann.csv", "Item1,Item2,best,worst\nx,y,x,y\n"), textFile("in/bo.tsv", "worst\tbest\ta\tb\n1\t2\tz\tx\n")
	dataset, _ := onlyDataset(t, Options{}, ann, bo)
	assert.Equal(t, []string{"ann: x+ y-", "bo: z- x+"}, spelled(dataset))
	assert.Len(t, dataset.Items, 3)

	_, err := ReadJudgments([]tabular.File{ann, ann}, Options{})
	assert.ErrorContains(t, err, "given twice")
}

func TestDimensionsAreNeverPooled(t *testing.T) {
	for _, text := range []string{
		exportHeader + "\nx,y,,x,y,(unnamed),valence,counted,,\nx,y,,y,x,(unnamed),arousal,counted,,\n",
		"Item1,Item2,best_valence,worst_valence,best_arousal,worst_arousal\nx,y,x,y,y,x\n",
	} {
		read, err := ReadJudgments([]tabular.File{textFile("f.csv", text)}, Options{})
		require.NoError(t, err)
		_, err = read.Dataset("")
		assert.ErrorContains(t, err, "--dimension")
		arousal, err := read.Dataset("Arousal")
		require.NoError(t, err)
		assert.Equal(t, []string{"(unnamed): x- y+"}, spelled(arousal))
	}
}

func TestExportRestoresBlocksAndHalves(t *testing.T) {
	dataset, _ := onlyDataset(t, Options{}, textFile("f.csv", exportHeader+",Block,Half\nx,y,,x,y,a,v,counted,,,p,2\nz,w,,z,w,a,v,counted,,,q,1\n"))
	assert.Equal(t, []uint8{1, 0}, dataset.Halves)
	assert.Equal(t, []string{"p", "q"}, []string{dataset.Items[1].Block, dataset.Items[2].Block})
}

func BenchmarkReadJudgments(b *testing.B) {
	for _, items := range []int{20_000, 200_000} {
		random := rand.New(rand.NewPCG(1, 2))
		data := []byte("Item1,Item2,Item3,Item4,BestItem,WorstItem,Annotator\n")
		for range 12 * items {
			best, worst := random.IntN(items), random.IntN(items)
			data = fmt.Appendf(data, "w%d,w%d,w%d,w%d,w%d,w%d,a%d\n", random.IntN(items), best, worst, random.IntN(items), best, worst, random.IntN(200))
		}
		b.Run(fmt.Sprint(items), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				_, err := ReadJudgments([]tabular.File{{Name: "f.csv", Data: data}}, Options{})
				require.NoError(b, err)
			}
		})
	}
}
