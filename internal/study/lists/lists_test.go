package lists

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOperationsKeepTheOrderAndTheirArgument(t *testing.T) {
	all, odd := []int{7, 4, 9, 4}, func(n int) bool { return n%2 == 1 }
	assert.Equal(t, []string{"7", "4", "9", "4"}, Map(all, strconv.Itoa))
	assert.Equal(t, []int{9, 7, 9}, At(all, []int32{2, 0, 2}))
	assert.Equal(t, []int32{2, 3, 4}, Range[int32](2, 5))
	assert.Equal(t, []int{7, 9}, Filter(all, odd))
	assert.Equal(t, 2, Count(all, odd))
	assert.Equal(t, map[int]bool{4: true, 7: true, 9: true}, Set(all))
	first, found := Find(all[1:], odd)
	assert.True(t, found)
	assert.Equal(t, 9, first)
	assert.Equal(t, []int{7, 4, 9, 4}, all)
}

func TestNothingPasses(t *testing.T) {
	none := func(string) bool { return false }
	assert.Nil(t, Filter([]string{"a"}, none))
	first, found := Find([]string{"a"}, none)
	assert.False(t, found)
	assert.Empty(t, first)
	assert.NotNil(t, Map(nil, strconv.Itoa), "JSON must show an empty list, not null")
}
