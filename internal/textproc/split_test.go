package textproc

import (
	"slices"
	"strings"
	"testing"

	"dppsum/internal/document"
)

func sentencesOf(t *Text) (all []string) {
	for i := range t.Sentences {
		all = append(all, t.String(i))
	}
	return all
}

// In these model-written texts "‖" marks where a sentence ends and "⟦…⟧" what belongs to none.
func TestRules(t *testing.T) {
	cases := map[string][]string{
		"pl": {"Był to m.in. Jan i np. Piotr, a prof. Kowalski nie.‖ Padał deszcz."},
		"en": {
			"The ferry left.‖ Nobody waved!‖ Was it late?‖ It was.",
			"Gov. Ortiz met Prof. Lund and Dr. A. B. Chen at 3 p.m. on Jan. 5.‖ Fig. 2 shows why.",
			"She moved to the U.S.‖ Her brother joined the U.S. Navy.",
			"It rose 3.5 percent, to $1,200.50.‖ 40 shops closed.",
			"Friction between the U.S. And Japan grew.‖ The U.S. Has asked for talks in the U.S.‖ Is it late?",
			"It is on in Node.js.‖ Detection takes time, says Ana Lund, Ph.D. Student of the Year.",
			"Only 5 pts. died in the ctrl. group.‖ It was safe.‖⟦(9) ⟧Nobody knew why.",
			"She reads Yahoo! Mail, as Yahoo! is free.‖ I love Oslo!‖ Ana does not.",
			"See 5 So. 2d 1 for the rule.",
			"They sold it to Harbour Inc.‖ The price was secret.",
			`"We are done," he said.‖ "Go home.‖ Now."‖ Nobody moved.`,
			`"Is it safe?" Ortiz asked.‖ "It is!" she said.`,
			"``It is over.''‖ The crowd left.",
			"The wall (built by Mr. Lund. Twice.) fell in May.‖ It was old.",
			"He waited ... and waited.‖ Write to a.b@example.org.‖ See www.example.org/a.Html for more.",
			"Write sum(args..) -> T to add them.‖ It is short.",
			"She starred in Old Roads ... New Towns in May.‖ We waited for Lund ...‖ He never came.",
			"Limes are rich in vitamin C.‖ Sailors ate them, says Ana C. Lund.",
			"⟦(END OPTIONAL TRIM) ⟧The port closed.",
			"⟦XYZ [By a reporter] [Text] ⟧The port closed.",
			"The river rose overnight.‖Crews closed the bridge.‖\n\nThe town was cut off.‖Ambulances took the ferry.",
			"Call strings.Builder when you can.‖ It is cheap.",
			"The river rose overnight.‖Crews closed the bridge.‖Schools stayed shut.",
			"the river rose overnight.‖crews closed the bridge.‖schools stayed shut today.‖nobody was hurt",
			"the room was small .‖ the staff was kind !‖ we would stay again .",
			"mr . lund of taos , n . m . paid $1 . 5 million .‖ so did i .‖ it was 1997 .‖ 20 more came .",
			"We saw Panic! At The Disco in May.‖ We love Oslo!‖ In the Fram we met.",
			"Panic! At the Disco played first.‖ I like Panic! At the Disco.",
			"It sorts them and prints this. [1, 2, 3]",
			"Mills came later [1].‖ Then the railway.‖⟦ [2, 3]\n\n⟧It shut.",
			"You could try to open the folder with $list = popen(\"ls -t\n<path>\", \"r\").‖ It is quick.",
			"THE RIVER ROSE.‖ MR. LUND CLOSED THE BRIDGE.",
			"The town grew fast.‖⟦[3][4]⟧ Mills came later.‖⟦ [5]⟧ Then the railway.",
			"Lovely place! :)‖ We will be back.",
			"It fell under Fed. R. Civ. P. 12(b)(6) and Cal. Civ. Code § 17.‖ See 104 Stat. 327 and 9 F. Supp. 2d 14.",
			"See section 12 et seq. and the notes.‖ They are short.",
			"They flew to Oslo.‖ Mr. Lund stayed in Bonn.‖ No. 4 was shut on 5 May.‖ 40 shops closed.",
			"The land went to Smt. Devi under cl. 4 of the deed.‖ It lies at 5 km.‖ Nobody farms it.",
			"See subs. 2 and subs. 3 of the rule.‖ The court read subs. Four narrowly.",
			"The room was clean.‖ staff were kind.‖ It was clean.‖ Breakfast was late.",
			"It worked in two trials.‖⟦3,4⟧ Patients slept better.‖⟦⁵⟧ See Fig.3 Left and libc.so.6 Now.‖ It rose 3.5 Points.",
			`She read "Who Goes There? A Tale" twice.‖ They saw "Stop the Boat!" Saturday night.‖ He said "Go!"‖ Lund went.`,
			"IV. The harbour was built in May.",
			"1) Mix the flour‖ 2) Bake it",
			"⟦OSLO, Norway (AP) -- ⟧The ferry sank.‖ All were saved.",
			"⟦Bergen, May 3 (Reuters) - ⟧The port closed.",
			"⟦WASHINGTON _ ⟧The vote failed.",
			"⟦Bergen, Norway — ⟧The port closed.",
			"However, Lund — Ortiz says — stayed.",
			"The plan -- a bold one -- failed.",
			"Flood Closes Bridge‖\n\nThe river rose in the night and by morning it had\ncovered the road to the mill, where Mr.\nLund keeps his boats.‖ Crews worked until\nnoon.",
			"Flood closes bridge‖\nThe river rose in the night, and by morning it had covered the road to the old mill.‖\nCrews worked until noon.",
			"too expensive‖\nthe battery died after a week and nobody answered my mail‖\nlove it‖\nscreen is dim outdoors",
			"You will need:‖\n⟦- ⟧two eggs and a bowl that is large enough\n  to hold them‖\n⟦- ⟧a whisk‖\n⟦3. ⟧Patience.",
			"The survey was made over several summers and it ended in\n99.‖ That year nothing was found in any of the seven lakes\nof the north.",
		},
		"de": {"Sie stieg auf 125.‖ Experten staunten.", "Klaras 125. Tor fiel früh.‖ Es war Klaras 125. Tor.", "Am 3. Oktober kamen ca. 40 Gäste, z. B. Dr. Roth.‖ „Es war schön.“‖ Dann regnete es.",
			"Die kath. Gemeinde hat ihren 125. Geburtstag.‖ Sie ist staatl. Trägerin in der Hauptstr. 5 seit dem II. Weltkrieg.",
			"Die Zahl stieg auf 125.‖ Experten finden das gut.‖ Peter nicht."},
		"tr": {"Bu yıl 100. Yıl Parkı açıldı.‖ Herkes geldi."},
		"hy": {"Կամուրջը բացվեց:‖ Ժամը 10:30 էր:‖ Մարդիկ գոհ են:"},
		"fr": {"M. Roux est parti.‖ « Pourquoi ? » demanda-t-elle.‖ « Il pleut. »‖ Personne ne rit."},
		"es": {"¿Vino la Sra. Vega?‖ ¡Sí!‖ Llegó tarde."},
		"ru": {"Он родился в 1901 г. в Твери.‖ А. С. Попов жил на ул. Мира."},
		"el": {"Πού είναι το πλοίο;‖ Ο κ. Νικολάου δεν ξέρει."},
		"hi": {"नाव देर से आई।‖ लोग घर चले गए.‖बारिश हो रही थी।", "मंत्री ए. के. वर्मा ने अपील की.‖ लोग आए.", "मंत्री के. वर्मा आए।"},
		"ar": {"أين السفينة؟‖ وصلت صباح اليوم."},
		"zh": {"船开了。‖他说：“下雨了！”‖大家都回家了吗？", "他写的《快跑！小熊》和《你好？》都很好看。"},
		"ja": {"「もう帰る。」と彼は言った。‖雨が降っていた。", "１．橋は３．５キロある．‖雨が降った．", "本は『走れ！こぐま号』という。‖雨だ！‖帰ろう。"},
	}
	for lang, texts := range cases {
		for _, marked := range texts {
			var want []string
			for sentence := range strings.SplitSeq(marked, "‖") {
				if _, rest, found := strings.Cut(sentence, "⟧"); found {
					sentence = rest
				}
				want = append(want, strings.Join(strings.Fields(sentence), " "))
			}
			text := strings.NewReplacer("‖", "", "⟦", "", "⟧", "").Replace(marked)
			if got := sentencesOf(Analyze(plain(text), Options{Language: lang})); !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		}
	}
}

func TestWrappedChineseHasNoSpaces(t *testing.T) {
	text := Analyze(plain("市政府星期一宣布关闭北码头，因为潜水员在六根混凝土桩\n上发现了很深的裂缝，工程师用 GPS 测量了海水侵入的钢\n  筋。"), Options{})
	checkInvariants(t, text)
	if got := sentencesOf(text); len(got) != 1 || strings.Count(got[0], " ") != 2 {
		t.Errorf("got %q", got)
	}
}

func TestOtherSplitters(t *testing.T) {
	docs := plain("The ferry left. It was\nlate.\n\nNo title", "", "Crews worked. They  rested.")
	for splitter, want := range map[Splitter][]string{
		Punkt: {"The ferry left.", "It was late.", "No title", "Crews worked.", "They rested."},
		Lines: {"The ferry left. It was", "late.", "No title", "Crews worked. They rested."},
	} {
		if got := sentencesOf(Analyze(docs, Options{Splitter: splitter})); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", splitter, got, want)
		}
	}
}

func TestUnpunctuatedTextIsCutBeforeClauses(t *testing.T) {
	const speech = "so we drove out to the coast early in the morning with all of the gear in the back of the van " +
		"but the harbour was shut for the whole weekend after the storm had torn up the old wooden pier "
	text := Analyze(plain(strings.Repeat(speech, 8)), Options{})
	if len(text.Sentences) < 8 {
		t.Fatalf("got %d fragments", len(text.Sentences))
	}
	for i, s := range text.Sentences {
		if got := text.String(i); !s.Traits.Has(Fragment) || s.Role != Body || !hasAnyPrefix(got, "so we", "but the") {
			t.Errorf("%q has role %d and traits %b", got, s.Role, s.Traits)
		}
	}
}

func TestLongBlocksAreCutBetweenSentences(t *testing.T) {
	const sentence = "Dr. Lund, of the U.S. Navy, paid $3.50 for it."
	for _, splitter := range []Splitter{Rules, Punkt} {
		for _, gap := range []string{" ", "\n"} {
			got := sentencesOf(Analyze(plain(strings.Repeat(sentence+gap, 2000)), Options{Splitter: splitter}))
			if len(got) != 2000 || len(slices.Compact(got)) != 1 {
				t.Errorf("%s, gap %q: got %d sentences", splitter, gap, len(got))
			}
		}
	}
}

func TestWrappedSentencesStayWhole(t *testing.T) {
	for source, want := range map[string]string{
		"************************\n*  We are not liable   *\n*  for any loss. Go.   *\n************************": "We are not liable for any loss.",
		"* Read the time limit correctly in send_all() and\n  send_one_now(), as asked.":                         "Read the time limit correctly in send_all() and send_one_now(), as asked.",
	} {
		got := sentencesOf(Analyze(plain(source), Options{Language: "en"}))
		if got[0] != want {
			t.Errorf("got %q, want %q first", got, want)
		}
	}
}

func TestLoweredDigitsAreDigits(t *testing.T) {
	text := Analyze(plain("CO₂ CO2 10⁶ 106"), Options{Language: "en"})
	if len(text.Vocabulary.Terms) != 3 || text.Tokens[0].Term() != text.Tokens[1].Term() {
		t.Errorf("the terms are %v", text.Vocabulary.Terms)
	}
}

func TestDottedNamesAreNoGluedSentences(t *testing.T) {
	const text = "The parser is an argparse.ArgumentParser that fills an argparse.Namespace by way of an argparse.Action object:\n\nprint args.name args.count args.verbose args.output\n"
	got := Analyze([]*document.Document{document.FromText("", text)}, Options{Language: "en"})
	if !strings.HasSuffix(got.String(0), "object:") {
		t.Errorf("the first sentence is %q", got.String(0))
	}
}

func TestARunOfSpacesEndsNoSentence(t *testing.T) {
	for _, n := range []int{400, 17_000, 40_000} {
		got := sentencesOf(Analyze(plain("The shop will"+strings.Repeat(" ", n)+"not close. "+strings.Repeat("It sells bread. ", n/40)), Options{}))
		if got[0] != "The shop will not close." {
			t.Errorf("%d spaces: got %q first", n, got[0])
		}
	}
}
