package passage

import (
	"strings"
	"testing"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/textproc"
)

func TestLineDropsFillersAndCitations(t *testing.T) {
	for source, want := range map[string]string{
		"Ann|Um, we should, uh, ship it.":                        "Ann: we should ship it.",
		"Ann|We ship the, um, blue one.":                         "Ann: We ship the blue one.",
		"Ann|No, um, we ship.":                                   "Ann: No, we ship.",
		"Ann|You know, the case is, you know, too heavy.":        "Ann: the case is too heavy.",
		"Ann|It is too heavy, you know.":                         "Ann: It is too heavy.",
		"Ann|The the case is is heavy um.":                       "Ann: The case is heavy.",
		"Ann|Now um we know that uh people wait.":                "Ann: Now we know that people wait.",
		"Ann|So we… we put it at, at the top.":                   "Ann: So we put it at the top.",
		"Ann|So so I, I'll see that that it it's five uh euros.": "Ann: So I'll see that it's five euros.",
		"Ann|It depends on, on the price.":                       "Ann: It depends on the price.",
		"Ann|I I think we should we should wait.":                "Ann: I think we should wait.",
		"Ann|It is the uh the, the  case.":                       "Ann: It is the case.",
		"Prompts help (Yao et al., 2022).":                       "Prompts help.",
		"Trees (Li and Wu, 2019a; van Dijk 2020) parse well.":    "Trees parse well.",
		"Trees [Li et al. 2019, p. 4], like graphs, are slow.":   "Trees, like graphs, are slow.",
		"Li et al. use trees (Smith, 2020). Smith, J. Trees.":    "Li et al. use trees. Smith, J. Trees.",
	} {
		got := Line(textOf("en", source), 0)
		if got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestLineKeepsWhatIsMeant(t *testing.T) {
	for _, source := range []string{
		"Um, the the text is not speech, you know.",
		"Ann|We had had enough.", "Ann|Ask Mr Um today.", "Ann|What it is is a trap.", "Ann|Turn it on on Monday.", "Ann|It is three um thick.",
		"Ann|No no, it is very very slow.", "Ann|Do you know, Bob, if it works?",
		"Ann|As you know, it works.", "Ann|The code is 4 4 two two.", "Ann|It is 5 mm wide and 3 um thick.",
		"Ann|If you want it, it works.", "Ann|We flew to Bora Bora.", "Ann|Take her to the ER now.", "Ann|Uh - huh.",
		`Ann|The draft says "the the" twice.`, "Ann|Um.", "Ann|Use C plus plus and log log n.", "Ann|It is spelled l l o y d.", "Ann|I like, and Bob hates, the plan.",
		"Sales peaked (March 2022) as Li et al. found.", "The fair (Paris, 2019) was large.",
		"It is shown in (Yao et al., 2022).", "(Yao et al., 2022) show that prompts help.",
		"Following (Yao et al., 2022), we use prompts.", "Yao et al. (2022) use prompts.",
		"Ann|It holds 50 Ah at most.", "Ann|Uh uh we keep it.", "Ann|Dial oh oh seven.", "Ann|It was, like, 50 people.", "Ann|We need 2 uh 300 boxes.",
		"Ann|It costs 15, uh, 50 dollars.", "Ann|We need twenty um five boxes.", "Ann|The tests that failed failed early.", "Ann|People who can't can't be blamed.",
		"The rate fell (Germany, 2019) as Li et al. found.", "The budget (USD 2000) of Li et al. was small.",
		"It was 5 (Lee et al., 2019) 10 years later.", "Ours outperforms (Kim et al., 2020) by far.",
		"Ann|We measured it in um and it was fine.", "Ann|It is tens of um wide.", "Ann|It is, like, a million dollars.",
		"We reimplemented (Wu et al., 2021) in Go.", "Ours improves (Wu et al., 2021) by far.", "It holds in mice but not (Kim et al., 2019) in rats.",
		"It has shape [3, 4].", "It is rare (only 3% in Yao et al., 2022).",
	} {
		got, want := Line(textOf("en", source), 0), strings.Replace(source, "|", ": ", 1)
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	const german = "Wir treffen uns um acht, wenn die die Zeit haben."
	if got := Line(textOf("de", "Ann|"+german), 0); got != "Ann: "+german {
		t.Errorf("got %q", got)
	}
}

func TestIsSmallTalk(t *testing.T) {
	for want, lines := range map[bool][]string{
		true: {
			"Good morning, everyone.", "Thanks a lot, Maria Berg.", "Can you hear me?", "Next slide, please.", "Okay, let's move on.",
			"Yeah, I think that's right.", "So if we put the", "Any questions on that?", "Best regards, Tom", "Hope this helps.",
			"Can everyone see my screen?",
		},
		false: {
			"We ship on Friday.", "Approved.", "I will send the report.", "Thanks to the new cache, builds take 4 minutes.",
			"We need a mute button.", "The price is twelve euros.", "Should we drop the old parser?", "Let's go with Postgres.",
			"Let me send the contract to the lawyers on Monday.",
		},
	} {
		for _, line := range lines {
			if IsSmallTalk(textOf("en", "Ann|"+line), 0) != want {
				t.Errorf("%q: want %v", line, want)
			}
		}
	}
	if IsSmallTalk(textOf("en", "Good morning, everyone."), 0) {
		t.Error("a sentence with no speaker is no small talk")
	}
}

func TestFillersWithoutSpaces(t *testing.T) {
	for _, p := range []pair{
		{"zh", "嗯，那个我们我们下周呃发布新版本。", "我们下周发布新版本。"},
		{"zh", "所以就是说这个这个方案太贵了。", "所以这个方案太贵了。"},
		{"zh", "那个方案要研究研究，也就是说还没定。", "那个方案要研究研究，也就是说还没定。"},
		{"zh", "我选那个，因为病人有呃逆。", "我选那个，因为病人有呃逆。"},
		{"zh", "嗯。", "嗯。"},
		{"zh", "金额是二十嗯五万。", "金额是二十嗯五万。"},
		{"ja", "味は、まあまあです。", "味は、まあまあです。"},
		{"ja", "えーと、あの、あの製品は来週発売します。", "あの製品は来週発売します。"},
	} {
		if got := Line(textOf(p.language, "Ann|"+p.a), 0); got != "Ann: "+p.b {
			t.Errorf("%q: got %q, want %q", p.a, got, p.b)
		}
	}
}

func TestSmallTalkInOtherLanguages(t *testing.T) {
	for _, p := range []pair{
		{"zh", "首先非常感谢各位今天来参加。", "我们决定下周发布新版本。"},
		{"zh", "大家好，我叫李明，是远山科技的工程师。", "这款产品在年轻人中很受欢迎。"},
		{"zh", "下面有请王教授。", "预算增加两成。"},
		{"ja", "皆さん、本日はよろしくお願いします。", "新製品は来週発売します。"},
		{"ko", "여러분 안녕하세요.", "신제품은 다음 주에 출시합니다."},
		{"de", "Vielen Dank, und damit zum nächsten Punkt.", "Wir liefern am Freitag."},
		{"fr", "Bonjour à tous, je m'appelle Claire Martin.", "Nous livrons vendredi."},
		{"es", "Muchas gracias, tiene la palabra Ana.", "Entregamos el viernes."},
		{"it", "Benvenuti a tutti, mi sentite?", "Consegniamo venerdì."},
		{"pt", "Boa noite a todos, meu nome é Rui.", "Entregamos na sexta."},
		{"nl", "Welkom allemaal, zijn er nog vragen?", "We leveren op vrijdag."},
		{"ru", "Добрый вечер, коллеги, меня зовут Анна.", "Мы отгружаем в пятницу."},
	} {
		if !IsSmallTalk(textOf(p.language, "Ann|"+p.a), 0) || IsSmallTalk(textOf(p.language, "Ann|"+p.b), 0) {
			t.Errorf("only the first of %q and %q is small talk", p.a, p.b)
		}
	}
}

func TestCite(t *testing.T) {
	const source = "# Guide\n\n## Install\n\n### Linux\n\nUnpack the archive in your home folder.\n"
	for _, c := range []struct {
		names []string
		want  string
	}{
		{[]string{"docs/guide.md"}, "docs/guide.md"},
		{[]string{"/home/ann/guide.md"}, "guide.md"},
		{[]string{"../../ann/guide.md"}, "guide.md"},
		{[]string{"/home/ann/v1/guide.md", "/home/ann/v2/guide.md"}, "v1/guide.md"},
		{[]string{"/home/ann/v1/guide.md", "/tmp/notes.md"}, "v1/guide.md"},
	} {
		var docs []*document.Document
		for _, name := range c.names {
			docs = append(docs, read(t, name, source))
		}
		got, want := Cite(textproc.Analyze(docs, textproc.Options{}), 3), c.want+" > Install > Linux, line 7"
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func BenchmarkLine(b *testing.B) {
	const line = "Engineers told the council that the bridge to the island is not safe for heavy lorries after the storm."
	for name, text := range map[string]*textproc.Text{"prose": textOf("en", line), "speech": textOf("en", "Ann|"+line)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Line(text, 0)
			}
		})
	}
}

func TestOnlySpeechHasFillers(t *testing.T) {
	const line = "Um, line 4 has the the word twice."
	for name, c := range map[string]struct{ source, want string }{
		"a.eml": {"From: Ann <ann@example.org>\nSubject: Typo\n\n" + line + "\n", "Ann: " + line},
		"a.srt": {"1\n00:00:01,000 --> 00:00:04,000\n" + line + "\n", "line 4 has the word twice."},
	} {
		text := textproc.Analyze([]*document.Document{read(t, name, c.source)}, textproc.Options{Language: "en"})
		if got := Line(text, len(text.Sentences)-1); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLooseTalk(t *testing.T) {
	// A leading "+" marks the sentences that are fit to print.
	lines := []string{
		"+Ann|We should move the pump to the upper dam.", "Bo|And that worked out pretty well.", "Ann|The old valve leaks whenever the river --",
		"Bo|-- rises above the second gate.", "Ann|We bought the valve in Sw-, in Norway last spring.", "Bo|The budget covers the pump and the,",
		"+Ann|They replaced the valve, the gate and both pipes.", "Bo|wages of the whole crew until May.", "Ann|I yield back the balance of my time.",
		"Bo|The gate was rebuilt by the same crew after…", "+The crew left at noon.", "(The crew had worked all night on the gate.)",
	}
	unmarked := make([]string, len(lines))
	for i, line := range lines {
		unmarked[i] = strings.TrimPrefix(line, "+")
	}
	for i, grade := range NewSet(textOf("en", unmarked...)).Grades {
		if (grade == Fit) != (lines[i] != unmarked[i]) {
			t.Errorf("%q has the grade %d", lines[i], grade)
		}
	}
}

func TestAnEntryOfAChangelogIsPrintedFromItsStart(t *testing.T) {
	doc := read(t, "a.md", "## 1.2.0\n\n- Added a cookie limit. Zero turns the limit off.\n\n## 1.1.0\n\n- Added two key exchanges.\n")
	from, to := NewSet(textproc.Analyze([]*document.Document{doc}, textproc.Options{})).Span(2)
	if from != 1 || to != 3 {
		t.Errorf("the span is from %d to %d", from, to)
	}
}

func TestADefinitionNeedsItsTerm(t *testing.T) {
	doc := read(t, "a.html", "<dl><dt>drain(tank)</dt><dd><p>Empty the tank and return its volume.</p></dd></dl><p>Tanks are made of steel.</p>")
	set := NewSet(textproc.Analyze([]*document.Document{doc}, textproc.Options{}))
	defined, other := set.Context(nil, 1), set.Context(nil, 2)
	if len(defined) != 1 || defined[0] != 0 || len(other) != 0 {
		t.Errorf("the contexts are %v and %v", defined, other)
	}
}

func TestTheRestOfASentenceIsLoose(t *testing.T) {
	const rest = "without any limit on the size of the tank."
	others := []string{"The crew left at noon.", "The pump runs all day.", "The gate is shut now.", "The dam is very old.", "The town pays the crew."}
	if NewSet(textOf("en", append(others, rest)...)).Grades[5] != Loose || NewSet(textOf("en", "the crew left at noon.", rest)).Grades[1] != Fit {
		t.Error("only among sentences with capitals is it the rest of one")
	}
}

func TestCutChangesNoNumberAndKeepsALateNegation(t *testing.T) {
	for _, p := range []pair{
		{"en", "The new plant will cost $4 000 000 in all.", "The new plant will cost…"},
		{"en", "The new plant costs twenty five million dollars.", "The new plant costs…"},
		{"en", "The army has bought the B52 for its new base.", "The army has bought the B52…"},
		{"en", "The old bridge was closed after they did not mend it.", "The old bridge was closed after…"},
		{"de", "Der Vorstand genehmigt den Plan für die Fabrik nicht.", "Der Vorstand genehmigt den… nicht…"},
		{"de", "Der Vorstand genehmigt den neuen Plan, der nicht teuer ist.", "Der Vorstand genehmigt den neuen Plan…"},
		{"zh", "总金额达到三千五百万元。", "总金额达到…"},
	} {
		got := Cut(p.a, p.language, budget.Budget{Unit: budget.Words, Amount: 6}.Limit(0))
		if got != p.b {
			t.Errorf("got %q, want %q", got, p.b)
		}
	}
}
