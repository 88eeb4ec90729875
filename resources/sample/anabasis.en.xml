<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Anabasis, English (sample)</title></titleStmt>
      <publicationStmt>
        <publisher>Hexapla</publisher>
        <availability><p>A sample, not for citation. Translated for Hexapla by a language model; MIT licence.</p></availability>
      </publicationStmt>
      <sourceDesc><p>Xenophon, Anabasis 1.1. A sample that follows no one edition.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <div type="textpart" subtype="book" n="1">
        <head>The March Inland</head>
        <div type="textpart" subtype="chapter" n="1">
          <div type="textpart" subtype="section" n="1">
            <p>Darius and Parysatis had two sons, Artaxerxes the elder and Cyrus the younger. When Darius fell ill and suspected that his life was ending, he wanted both boys at his side.</p>
          </div>
          <div type="textpart" subtype="section" n="2">
            <p>The elder, as it happened, was there already. Cyrus he summoned from the province where he had made him satrap.<note>A satrap governed a province for the Persian king.</note> He had also named him general of all who muster on the plain of Castolus. So Cyrus travelled inland, taking Tissaphernes along as a friend, and with him went three hundred Greek hoplites under the command of Xenias the Parrhasian.</p>
          </div>
          <div type="textpart" subtype="section" n="3">
            <p>But once Darius was dead and Artaxerxes had come to the throne, Tissaphernes slandered Cyrus to his brother, saying that he was plotting against him. The king believed it and arrested Cyrus, meaning to kill him, but their mother begged him off and sent him back to his province.</p>
          </div>
          <div type="textpart" subtype="section" n="4">
            <p>Having come away endangered and disgraced, he began to plan how he might never again be in his brother’s power but, if he could, be king in his place. Their mother Parysatis was on the side of Cyrus, for she loved him more than Artaxerxes, who reigned.</p>
          </div>
          <div type="textpart" subtype="section" n="5">
            <p>Whoever came to him from the king’s court, he treated them all so well that they went home better friends to him than to the king. He also took care that the barbarians about him should be fit for war and well disposed towards him.</p>
          </div>
          <div type="textpart" subtype="section" n="6">
            <p>His Greek force he gathered as secretly as he could, so as to catch the king as unready as possible. This is how he made the levy. To the commander of each garrison that he had in the cities he sent orders to enlist Peloponnesians, as many and as good as could be found, on the ground that Tissaphernes had designs on the cities. The Ionian cities had indeed once belonged to Tissaphernes, as a gift from the king. By now, however, all but Miletus had gone over to Cyrus.</p>
          </div>
          <div type="textpart" subtype="section" n="7">
            <p>In Miletus, Tissaphernes learned in time that men were planning the very same thing, to go over to Cyrus, and he killed some of them and drove out the others. Cyrus took in the exiles, collected an army, laid siege to Miletus by land and by sea, and tried to bring the banished men home. And this gave him yet another pretext for gathering an army.</p>
          </div>
          <div type="textpart" subtype="section" n="8">
            <p>He also sent to the king and asked, as his brother, that these cities be given to him instead of being ruled by Tissaphernes, and their mother backed him in this. So the king did not notice the plot against himself, but thought that Cyrus was spending money on armies because he was at war with Tissaphernes. Their fighting therefore did not trouble him at all. For Cyrus kept sending the king the tribute due from those cities of Tissaphernes that he held.</p>
          </div>
          <div type="textpart" subtype="section" n="9">
            <p>Another army was being collected for him in the Chersonese, opposite Abydos, in the following way. Clearchus was a Lacedaemonian exile. Cyrus met him, admired him, and gave him ten thousand darics. He took the gold, raised an army with it, and from a base in the Chersonese made war on the Thracians who live beyond the Hellespont, to the benefit of the Greeks. As a result the cities of the Hellespont gave him money of their own free will to feed his soldiers. So this army too was being kept up for him in secret.</p>
          </div>
          <div type="textpart" subtype="section" n="10">
            <p>Aristippus the Thessalian happened to be his guest-friend, and being hard pressed by his rivals at home he came to Cyrus and asked him for about two thousand mercenaries and three months’ pay, with which he expected to get the better of them. Cyrus gave him about four thousand and pay for six months, and asked him not to come to terms with his rivals before consulting him. Thus the army in Thessaly was also being kept up for him in secret.</p>
          </div>
          <div type="textpart" subtype="section" n="11">
            <p>He told Proxenus the Boeotian, a guest-friend, to join him with as many men as he could, saying that he meant to march against the Pisidians, since the Pisidians were troubling his country. He told Sophaenetus the Stymphalian and Socrates the Achaean, who were guest-friends too, to come with as many men as they could, saying that he would make war on Tissaphernes with the Milesian exiles. And they did so.</p>
          </div>
        </div>
      </div>
    </body>
  </text>
</TEI>
