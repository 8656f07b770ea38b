import random
import unicodedata

import pytest
from support import digits, load, refusal

import metrical


def read(text, sounds="", **options):
    word = (metrical.loads(f"extends nyberg1992\n{sounds}") if sounds else load("nyberg1992")).word(text, **options)
    return unicodedata.normalize("NFC", str(word)), word.shape, digits(word.stress)


@pytest.mark.parametrize(
    ("text", "syllables", "shape", "contour"),
    [
        ("((v a n 0)(c o u 0)(v e r 2))", "van.cou.ver", "CVC.CVV.CVC", "002"),
        ("'( (V A N 1) (C O U 2)(V E R) )", "van.cou.ver", "CVC.CVV.CVC", "120"),
        ("((e)(g a)(l i)(t e))", "e.ga.li.te", "V.CV.CV.CV", "-"),
        ("((s i ng 2)(a 0))", "sing.a", "CVC.V", "20"),
        ("v a 1 n c o 2 u v e 0 r", "van.cou.ver", "CVC.CVV.CVC", "120"),
        ("n a 2 e 0", "na.e", "CV.V", "20"),
        ("van.cou.ver", "van.cou.ver", "CVC.CVV.CVC", "-"),
        ("van1.cou2.ver0", "van.cou.ver", "CVC.CVV.CVC", "120"),
        ("van1cou2ver0", "van.cou.ver", "CVC.CVV.CVC", "120"),
        ("ˌvan.ˈcou.ver", "van.cou.ver", "CVC.CVV.CVC", "120"),
        ("merepet", "me.re.pet", "CV.CV.CVC", "-"),
        ("yangarmata", "yan.gar.ma.ta", "CVC.CVC.CV.CV", "-"),
        ("amīcus", "a.miː.cus", "V.CVV.CVC", "-"),
        ("cánta", "cán.ta", "CVC.CV", "-"),
        ("CV.CVC.CVV", "CV.CVC.CVV", "CV.CVC.CVV", "-"),
        ("CV2.CVC0", "CV.CVC", "CV.CVC", "20"),
        ("[L H1 L2]", "CV.CVVC.CV", "CV.CVVC.CV", "021"),
        ("/ɡra.maˈtɨ.ka/", "ɡra.ma.tɨ.ka", "CCV.CV.CV.CV", "0020"),
        ("[ˈkosinus]", "ko.si.nus", "CV.CV.CVC", "200"),
        ("ˈkɔsɨnus", "kɔ.sɨ.nus", "CV.CV.CVC", "200"),
        ("AA1 K T AH0 P UH2 S", "ɑk.tə.pʊs", "VC.CV.CVC", "201"),
        ("B EY1 K ER0", "beɪ.kəɹ", "CVV.CVC", "20"),
        ("S IH1 NG ER0", "sɪŋ.əɹ", "CVC.VC", "20"),
        ("/aˈmiː.kus/", "a.miː.kus", "V.CVV.CVC", "020"),
        ("/a'mi:.kus/", "a.miː.kus", "V.CVV.CVC", "020"),
        ("/ˈaʊfʃteːən/", "aʊfʃ.teː.ən", "VVCC.CVV.VC", "200"),
        ("/ˈat͡ʃa/", "a.t͡ʃa", "V.CV", "20"),
        ("/ˈat\u035cʃa/", "a.t͡ʃa", "V.CV", "20"),
        ("/ˈat\u200dʃa/", "a.t͡ʃa", "V.CV", "20"),
        ("/bənˈænə/", "bə.næ.nə", "CV.CV.CV", "020"),
        ("/bəˈnænə/", "bə.næ.nə", "CV.CV.CV", "020"),
        ("/bə.'næ.nə/", "bə.næ.nə", "CV.CV.CV", "020"),
        ("/ˈmo.nu.it/", "mo.nu.it", "CV.CV.VC", "200"),
        ("/ˈemptus/", "emp.tus", "VCC.CVC", "20"),
        ("/ˈvl̩k/", "vl̩k", "CVC", "2"),
        ("/ˈbʌtn̩/", "bʌ.tn̩", "CV.CV", "20"),
        ("/ˈnɪpə\u200dl/", "nɪ.pəl", "CV.CVC", "20"),
        ("/ˈɪli\u200də/", "ɪ.liə", "V.CVV", "20"),
        ("/ˈpau̯za/", "pau̯.za", "CVV.CV", "20"),
        ("/ˈpi̯ano/", "pi̯a.no", "CCV.CV", "20"),
        ("/ˈbaʊ̯ɐ/", "baʊ̯.ɐ", "CVV.V", "20"),
        ("/ˈwɝkɚɪŋ/", "wɜɹ.kə.ɹɪŋ", "CVC.CV.CVC", "200"),
        ("/ˈmatːʃo/", "mat͡ʃ.t͡ʃo", "CVC.CV", "20"),
        ("/ˈnʌt.ʃɛl/", "nʌt.ʃɛl", "CVC.CVC", "20"),
        ("/ˈlεto/", "lɛ.to", "CV.CV", "20"),
        ("/(st)ˈɑːta/", "stɑː.ta", "CCVV.CV", "20"),
        ("/(en)wˈiːkɛnd/", "wiː.kɛnd", "CVV.CVCC", "20"),
        ("/²an.dɛn/", "an.dɛn", "VC.CVC", "20"),
        ("/ma¹ma²/", "ma.ma", "CV.CV", "-"),
        ("ts ˈaɪ t ʊ ŋ", "t͡saɪ.tʊŋ", "CVV.CVC", "20"),
        ("ˈeɪ t i ɪ θ", "eɪ.ti.ɪθ", "VV.CV.VC", "200"),
        ("k ˈa s a", "ka.sa", "CV.CV", "20"),
        ("AE1 T L AH0 S", "æt.ləs", "VC.CVC", "20"),
        ("ba.na′.na", "ba.na.na", "CV.CV.CV", "020"),
        ("kan-ga-ru'", "kan.ga.ru", "CVC.CV.CV", "002"),
        ("creAtor", "cre.a.tor", "CCV.V.CVC", "020"),
        ("aROUND", "a.round", "V.CVVCC", "02"),
        ("MYStery", "mys.te.ry", "CVC.CV.CV", "200"),
        ("Oslo", "o.slo", "V.CCV", "-"),
        ("McDonald", "mcdo.nald", "CCCV.CVCC", "-"),
        ("kṛṣṇa", "kṛ.ṣṇa", "CV.CCV", "-"),
        ("((y a 2)(t y 0))", "ya.ty", "CV.CV", "20"),
        ("naïf", "na.ïf", "CV.VC", "-"),
        ("tää", "tää", "CVV", "-"),
        ("maʼa", "ma.ʼa", "CV.CV", "-"),
        ("ˈdom+in+us", "do.m+i.n+us", "CV.CV.CVC", "200"),
        ("ˈdomin-us", "do.mi.n+us", "CV.CV.CVC", "200"),
        ("ˈdo.min-us", "do.mi.n+us", "CV.CV.CVC", "200"),
        ("ˈdom-in-us", "dom.in.us", "CVC.VC.VC", "200"),
        ("/ˈmyto/", "my.to", "CV.CV", "20"),
        ("/ˈtɑloo/", "tɑ.loo", "CV.CVV", "20"),
        ("/ˈfatːo/", "fat.to", "CVC.CV", "20"),
        ("/teˈmːuz/", "tem.muz", "CVC.CVC", "02"),
        ("/naˈuka/", "na.u.ka", "CV.V.CV", "020"),
        ("/ˈteatro/", "te.a.tro", "CV.V.CCV", "200"),
        ("/ˈbiːɪŋ/", "biː.ɪŋ", "CVV.VC", "20"),
        ("/ˈnaiːf/", "na.iːf", "CV.VVC", "20"),
        ("/ˈubi(j)ɛn/", "u.bi.jɛn", "V.CV.CVC", "200"),
        ("/ˈpʰa\u200bga\u00ad/", "pʰa.ɡa", "CV.CV", "20"),
        ("/ˈpãça/", "pã.ça", "CV.CV", "20"),
        ("/ˈpa\u0303c\u0327a/", "pã.ça", "CV.CV", "20"),
        ("/sˈtɔpa/", "stɔ.pa", "CCV.CV", "20"),
        ("/taˈⁿda/", "ta.ⁿda", "CV.CV", "02"),
    ],
)
def test_a_word_is_read_rightly(text, syllables, shape, contour):
    assert read(text) == (syllables, shape, contour)
    word = load("nyberg1992").word(text)
    assert "ng" in syllables or read(word.notation)[1:] == (shape, contour)


def test_accents_are_stress_only_when_asked():
    assert read("cànta.rá", accents=True)[2] == "102"


@pytest.mark.parametrize(
    ("sounds", "text", "syllables", "shape"),
    [
        ("class vowel = a e i o u y", "happy", "hap.py", "CVC.CV"),
        ("class vowel = а о\nclass consonant = в д", "вода", "во.да", "CV.CV"),
        ("class vowel = a i u", "/ˈteto/", "te.to", "CV.CV"),
        ("spelling ng = ŋ", "tangata", "ta.ŋa.ta", "CV.CV.CV"),
        ("spelling á = a a", "kára", "kaa.ra", "CVV.CV"),
        ("spelling x = k s", "taxi", "tak.si", "CVC.CV"),
        ("spelling ER = ɚ", "B EY1 K ER0", "beɪ.kɚ", "CVV.CV"),
        ("spelling ts = t͡s", "/ˈpitsa/", "pi.t͡sa", "CV.CV"),
        ("spelling ER = ɚ", "/ˈbʌtɚ/", "bʌ.tɚ", "CV.CV"),
        ("onsets tl", "AE1 T L AH0 S", "æ.tləs", "V.CCVC"),
        ("diphthongs uo", "/ˈsu̯omi/", "su̯o.mi", "CVV.CV"),
        ("diphthongs äi", "päivä", "päi.vä", "CVV.CV"),
        ("class consonant = n r y", "arany", "a.rany", "V.CVCC"),
        ("spelling AA = ɑː", "AA1 Z", "ɑːz", "VVC"),
        ("onsets st str", "mistra.atla", "mi.stra.at.la", "CV.CCCV.VC.CV"),
        ("diphthongs uo", "/ˈsuomi.kai/", "suo.mi.ka.i", "CVV.CV.CV.V"),
        ("diphthongs none", "naee", "na.ee", "CV.VV"),
        ("syllable = onset: consonant?, nucleus: vowel, coda: consonant*", "patrae", "pat.ra.e", "CVC.CV.V"),
        ("syllable = onset: consonant*, nucleus: vowel+, coda: nasal?", "pan.ta", "pan.ta", "CVC.CV"),
        ("syllable = onset: fricative? consonant?, nucleus: vowel glide?", "/ˈpajsta/", "paj.sta", "CVV.CCV"),
    ],
)
def test_the_grammars_declarations_drive_the_division(sounds, text, syllables, shape):
    assert read(text, sounds)[:2] == (syllables, shape)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/ˈba☃na/", "U+2603"),
        ("вода", "U+0432"),
        ("/ˈbʌt.n/", "no vowel"),
        ("/baˈnaˈ/", "no vowel after it"),
        ("/ˈˌbana/", "two stress marks"),
        ("((b a n a 2))", "two vowels"),
        ("2bana", "before any vowel"),
        ("/ːa/", "follows no sound"),
        ("/ˈbi̯ta/", "glide"),
        ("-ing", "affix"),
        (".".join(["ba"] * 65), "limit of 64"),
        ("ba" * 50_000, "limit of"),
        ("", "no vowel"),
    ],
    ids=lambda value: value[:20],
)
def test_a_word_that_cannot_be_read_is_refused_with_its_cause(text, cause):
    assert cause in refusal(read, text)


def test_a_syllable_that_the_grammar_forbids_is_refused():
    assert "does not allow" in refusal(read, "pat", "syllable = coda: nasal?")


def test_random_text_is_a_word_or_raises_our_own_error():
    chance, grammar, outcomes = random.Random(1), load("nyberg1992"), set()
    pieces = [
        *"aaaeiouttnrsjCVLH012..ˈˌ'ː()[]/- \t:|ʰəʃ²٣",
        "\u0361",
        "\u200d",
        "\u032f",
        "\u0329",
        "\u0301",
        "\u0304",
        "AA1 ",
        "K ",
        "(a 2)",
        "\0",
    ]
    for _ in range(30_000):
        text = chance.choice(["{}", "{}", "/{}/", "({})"]).format(
            "".join(chance.choices(pieces, k=chance.randint(0, 7)))
        )
        try:
            word = grammar.word(text, accents=chance.random() < 0.3)
        except metrical.InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all(syllable.nucleus for syllable in word.syllables), text
            assert word.stress is None or len(word.stress) == len(word.syllables), text
    assert outcomes == {"read", "refused"}
