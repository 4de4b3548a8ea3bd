package textproc

import (
	"slices"
	"strings"
	"testing"
)

// These texts are model-written. "‖" marks where a sentence ends, and the language is detected.
func TestShortTextsAreSplit(t *testing.T) {
	for _, marked := range []string{
		"Zum 1000. Mal kam er.",
		"Er wurde 2. Sieger im Lauf.",
		"Das 19. Jahrhundert war lang.",
		"Die Kosten betragen lt. Gutachten rd. 4 Mio. Euro.‖ Das ist nicht wenig.",
		"Die Hard came out in 1988.‖ Los Angeles loved it.",
		"Van Gogh scored 12.‖ De Vries scored 9.",
		"It was enacted by Pub. L. No. 111-148 in March.‖ It still stands.",
		"映画『君の名は。』は大ヒットした。‖続編はない。",
		"「帰ろう。」‖そして二人は歩いた。",
		"市议会周一投票决定关闭这座老桥，因为\n工程师发现它的两个桥墩已经移位。‖维修\n工作预计需要八个月。",
		"市議会は月曜日に古い橋\nを閉鎖することを決めま\nした。‖工事は八か月かか\nります。",
		"质量很好，物流也很快‖\n价格太贵，不会再买了‖\n包装破损，客服不理人",
	} {
		want := strings.Split(strings.ReplaceAll(strings.ReplaceAll(marked, "‖ ", "‖"), "\n", ""), "‖")
		got := sentencesOf(Analyze(plain(strings.ReplaceAll(marked, "‖", "")), Options{}))
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
