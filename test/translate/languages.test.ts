import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { faultsOf } from "../../main/checks/list.ts";
import { problemsOf } from "../../main/checks/problems.ts";
import { servedLanguages } from "../../main/engines/models/installed.ts";
import { unmask } from "../../main/engines/neural/guards/masked.ts";
import { protect } from "../../main/engines/neural/guards/protect.ts";
import { joinTranslations, unchanged } from "../../main/engines/neural/guards/sentence.ts";
import { standInsFor, withMarksBack } from "../../main/engines/neural/guards/stand-ins.ts";
import { matchCase } from "../../main/language/casing.ts";
import { detectLanguage, isInTarget } from "../../main/language/detect-language.ts";
import { localiseFigure } from "../../main/language/figures.ts";
import { clauseCut, splitSentences } from "../../main/language/sentences.ts";
import { pairOf } from "../../shared/languages.ts";

const sentencesOf = (text, language) => splitSentences(text, language).map(({ start, end }) => text.slice(start, end));

test.each([
  ["zh", ["今天下雨。", "他说：“我不去！”", "为什么？"], ""],
  ["ja", ["彼は「行きません。」と言った。", "なぜですか？"], ""],
  ["ar", ["هل وصل التقرير؟", "نعم، وصل أمس."], " "],
  ["hi", ["समिति सोमवार को मिलेगी।", "सभी आएँगे।"], " "],
  ["ko", ["위원회는 월요일에 모입니다.", "모두 옵니다."], " "],
  ["el", ["Ήρθε η έκθεση;", "Ναι, βλ. Παράρτημα."], " "],
  ["es", ["Vino el Sr. García; Ana no.", "¿Por qué?"], " "],
  ["ru", ["См. рис. Б на ул. Ленина.", "Это всё."], " "],
  ["tr", ["Bu II. Dünya Savaşı idi.", "Bitti."], " "],
])("sentences in %s", (language, sentences, gap) => {
  expect(sentencesOf(sentences.join(gap), language)).toEqual(sentences);
});

test("sentences lose no character, in any mixture of scripts", () => {
  const word = fc.string({ unit: fc.constantFrom(..."Aa1.!。？」”中と؟ب।;"), minLength: 1 });
  const isWhole = (words) => sentencesOf(words.join(" "), "el").join("").replaceAll(" ", "") === words.join("");
  fc.assert(fc.property(fc.array(word, { minLength: 1 }), isWhole), { seed: 1 });
});

test("text without spaces is cut at a clause or a word, and joined without one", () => {
  expect(clauseCut("委员会周一开会，报告两周后提交")).toBe(8);
  expect(clauseCut("委员会周一开会报告两周后提交")).toBe(7);
  const joined = (...texts) => joinTranslations(texts.map((text) => ({ at: 0, translation: unchanged(text) }))).text;
  expect(joined("(1)", "今天下雨。", "我不去。")).toBe("(1) 今天下雨。我不去。");
});

test.each([
  ["ga", "Beidh cruinniú ag an gcoiste Dé Luain agus tá an tuarascáil le plé faoi dheireadh na míosa."],
  ["mt", "Il-kumitat jiltaqa' nhar it-Tnejn u r-rapport għandu jkun lest sal-aħħar tax-xahar."],
  ["id", "Pemerintah mengatakan bahwa laporan itu bisa selesai karena semua anggota sudah hadir."],
  ["af", "Die komitee sal Maandag vergader, maar hulle het nie die verslag gelees nie."],
  ["mk", "Комисијата ќе се состане во понеделник и рече дека извештајот е готов."],
  ["sw", "Kamati itakutana Jumatatu kwa sababu ripoti ya mwaka iko katika ofisi ya waziri."],
  ["nl", "Het comité komt maandag bijeen en ons verslag moet voor het einde van de maand klaar zijn."],
  ["uk", "Комітет збереться в понеділок, а звіт має бути готовий до кінця місяця."],
  ["hi", "समिति सोमवार को वार्षिक रिपोर्ट पर चर्चा करने के लिए मिलेगी।"],
  ["ja", "委員会は月曜日に開かれ、報告書は月末までに提出されます。"],
  ["th", "คณะกรรมการจะประชุมในวันจันทร์เพื่อหารือเกี่ยวกับรายงานประจำปี"],
])("%s is detected, and not taken for the target", (from, text) => {
  expect(detectLanguage([text], "en", servedLanguages())).toBe(from);
  for (const to of ["en", "it", "ms", "bg"]) expect(isInTarget(text, { from, to })).toBe(false);
});

test.each([
  ["en", "pl", "1,234.5", "1\u00a0234,5"],
  ["de", "es-MX", "1.234,5", "1,234.5"],
  ["ru", "ja", "0,75", "0.75"],
  ["zh", "pt-BR", "1,234.5", "1.234,5"],
])("from %s to %s, %s is written %s", (from, to, figure, written) => {
  expect(localiseFigure(figure, "", " €", pairOf(from, to))).toBe(written);
});

test.each([
  ["It cost 1.5 million on May 4.", "zh", "5月4日花了150万。", false],
  ["It cost 1.5 million on May 4.", "zh", "5月4日花了1500万。", true],
  ["It cost 120 million.", "ja", "1億2000万かかった。", false],
  ["It cost 25 million.", "ja", "2千5百万かかった。", false],
  ["There are 345 members.", "fa", "۳۴۵ عضو دارد.", false],
  ["There are 345 members.", "fa", "۳۵۴ عضو دارد.", true],
])("“%s” in %s as “%s”: the figures differ: %s", (source, to, target, differ) => {
  const edited = { source, target, labels: {}, status: "edited" };
  const forReviewer = problemsOf(edited, { pair: { from: "en", to }, flags: [] }).map(({ check }) => check);
  expect(forReviewer).toEqual(differ ? ["figures"] : []);
  expect(faultsOf(source, target, { from: "en", to })).toEqual(forReviewer);
  expect(faultsOf(target, source, { from: to, to: "en" })).toEqual(forReviewer);
});

test.each([
  ["zh", "The committee will meet on Monday to discuss the annual report.", "委员会将于周一开会讨论年度报告。", []],
  ["zh", "The committee will meet on Monday to discuss the annual report.", "委员会。", ["length"]],
  ["zh", "Yes", "是", []],
  ["id", "The children are playing.", "Anak-anak dan teman-teman bermain.", []],
])("into %s, “%s” as “%s” has the faults %j", (to, source, target, faults) => {
  expect(faultsOf(source, target, { from: "en", to })).toEqual(faults);
});

test("capitals follow the target's rules", () => {
  expect([matchCase("CONTENTS", "içindekiler", "tr"), matchCase("CONTENTS", "περιεχόμενα", "el")]).toEqual([
    "İÇİNDEKİLER",
    "ΠΕΡΙΕΧΟΜΕΝΑ",
  ]);
});

test("in Chinese, an address, a rare character and another script are hidden without their neighbours", () => {
  const text = "请访问https://example.com/a了解龘字，以及Калинка和1.5万个Linux用户。";
  const hidden = protect(text, { from: "zh", to: "en" }, (character) => character !== "龘");
  expect(hidden.map((item) => item.text)).toEqual(["https://example.com/a", "龘", "Калинка"]);
});

describe("stand-ins", () => {
  const back = (source, target, coded = false) => {
    const hidden = protect(source, { from: "en", to: "de" }, () => true);
    const standIns = standInsFor(source, hidden, "ⓐⓑⓒ", coded);
    return [standIns.map(({ text }) => text), withMarksBack({ text: target, links: [] }, standIns).text];
  };

  test.each([
    ["It is 1,234.5 or 1.5 or 15.", "Es ist 15 oder 1,5 oder 1 234,5.", ["1,234.5", "1.5"], "Es ist 15 oder ⓑ oder ⓐ."],
    ["It is 1.5 high.", "Es ist 11,5 oder 1,55 hoch.", ["1.5"], "Es ist 11,5 oder 1,55 hoch."],
    ["Mail a@b.org about QZ1.", "Schreib Qz 4 wegen QZ1, QZ4.", ["QZ4"], "Schreib ⓐ wegen QZ1, ⓐ."],
  ])("are found again in the translation of “%s”", (source, target, shown, marked) => {
    expect(back(source, target)).toEqual([shown, marked]);
  });

  test("for a figure that the model spoiled are plain numbers", () => {
    expect(back("It is 1.5 high.", "Es ist 417 hoch.", true)).toEqual([["417"], "Es ist ⓐ hoch."]);
  });
});

test("a lost footnote mark at the end of a clause stays at its end", () => {
  const source = "nach Stellungnahme des Ausschusses (¹),";
  const links = [{ start: 0, end: 5, sources: [{ at: 33, weight: 1 }] }];
  const draft = { text: "after the opinion of the Committee,", links };
  unmask(draft, source, [{ start: 35, end: 38, text: "(¹)" }], { placeholders: "ⓐ", all: /ⓐ/g });
  expect(draft.text).toBe("after the opinion of the Committee (¹),");
});
