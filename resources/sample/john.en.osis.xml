<?xml version="1.0" encoding="UTF-8"?>
<osis xmlns="http://www.bibletechnologies.net/2003/OSIS/namespace">
<osisText osisIDWork="JohnEnglish" osisRefWork="Bible" xml:lang="en">
<header><work osisWork="JohnEnglish"><title>John 1, English (sample)</title>
<rights>A sample, not for citation. Translated for Hexapla by a language model; MIT licence.</rights></work></header>
<div type="book" osisID="John">
<chapter osisID="John.1">
<verse osisID="John.1.1">In the beginning was the Word, and the Word was with God, and the Word was God.</verse>
<verse osisID="John.1.2">This one was with God in the beginning.</verse>
<verse osisID="John.1.3">All things came about through him, and apart from him not one thing came about that has come about.</verse>
<verse osisID="John.1.4">In him was life, and the life was the light of people.</verse>
<verse osisID="John.1.5">And the light shines in the darkness, and the darkness did not master it.</verse>
<verse osisID="John.1.6">There came a man sent from God, and his name was John.</verse>
<verse osisID="John.1.7">This one came for testimony, to testify about the light, so that all might believe through him.</verse>
<verse osisID="John.1.8">He was not the light, but came to testify about the light.</verse>
<verse osisID="John.1.9">The true light, which lights every person, was coming into the world.</verse>
<verse osisID="John.1.10">He was in the world, and the world came about through him, and the world did not know him.</verse>
<verse osisID="John.1.11">He came to his own home, and his own people did not welcome him.</verse>
<verse osisID="John.1.12">But as many as received him, to them he gave the right to become children of God, to those who believe in his name,</verse>
<verse osisID="John.1.13">who were born not from blood, nor from the will of flesh, nor from the will of a husband, but from God.</verse>
<verse osisID="John.1.14">And the Word became flesh and camped among us, and we saw his glory, glory as of an only son from a father, full of grace and truth.</verse>
<verse osisID="John.1.15">John testifies about him and has cried out, saying: This was he of whom I said, the one coming after me has come before me, because he was earlier than I.</verse>
<verse osisID="John.1.16">Because from his fullness we all received, and grace for grace;</verse>
<verse osisID="John.1.17">because the law was given through Moses; grace and truth came through Jesus Christ.</verse>
<verse osisID="John.1.18">No one has ever seen God; the only God, who is at the breast of the Father, he has explained him.</verse>
<verse osisID="John.1.19">And this is the testimony of John, when the Jews sent priests and Levites to him from Jerusalem to ask him: Who are you?</verse>
<verse osisID="John.1.20">And he confessed and did not deny, and he confessed: I am not the Christ.</verse>
</chapter>
</div>
</osisText>
</osis>
