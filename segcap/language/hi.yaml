# Hindi. It is model-written, and awaits a native speaker's review.
voice: hi
letters_a_word: 5.2

article: एक
numbers: [शून्य, एक, दो, तीन, चार, पाँच, छह, सात, आठ, नौ, दस]
plural: {"": ""}
nouns:
  bedroom: {one: सोने का कमरा, gender: m}
  coast: {one: समुद्र तट, gender: m}
  forest: {one: जंगल, gender: m}
  highway: {one: राजमार्ग, gender: m}
  industrial site: {one: कारख़ाना, gender: m}
  city centre: {one: शहर, gender: m}
  kitchen: {one: रसोई, gender: f}
  living room: {one: बैठक, gender: f}
  mountain: {one: पहाड़, gender: m}
  office: {one: दफ़्तर, gender: m}
  open country: {one: खुला मैदान, gender: m}
  shop: {one: दुकान, gender: f}
  street: {one: गली, gender: f}
  suburb: {one: उपनगर, gender: m}
  tall building: {one: ऊँची इमारत, gender: f}
  person: {one: व्यक्ति, gender: m, many: लोग}
  bicycle: {one: साइकिल, gender: f, many: साइकिलें}
  car: {one: कार, gender: f, many: कारें}
  motorcycle: {one: मोटरसाइकिल, gender: f, many: मोटरसाइकिलें}
  aeroplane: {one: हवाई जहाज़, gender: m}
  bus: {one: बस, gender: f, many: बसें}
  train: {one: रेलगाड़ी, gender: f, many: रेलगाड़ियाँ}
  truck: {one: ट्रक, gender: m}
  boat: {one: नाव, gender: f, many: नावें}
  traffic light: {one: यातायात बत्ती, gender: f, many: यातायात बत्तियाँ}
  fire hydrant: {one: दमकल का नल, gender: m, many: दमकल के नल}
  stop sign: {one: रुकने का संकेत, gender: m, many: रुकने के संकेत}
  parking meter: {one: पार्किंग मीटर, gender: m}
  bench: {one: बेंच, gender: f, many: बेंचें}
  bird: {one: पक्षी, gender: m}
  cat: {one: बिल्ली, gender: f, many: बिल्लियाँ}
  dog: {one: कुत्ता, gender: m, many: कुत्ते, one_oblique: कुत्ते}
  horse: {one: घोड़ा, gender: m, many: घोड़े, one_oblique: घोड़े}
  sheep: {one: भेड़, gender: f, many: भेड़ें}
  cow: {one: गाय, gender: f, many: गायें}
  elephant: {one: हाथी, gender: m}
  bear: {one: भालू, gender: m}
  zebra: {one: ज़ेबरा, gender: m}
  giraffe: {one: जिराफ़, gender: m}
  bag: {one: थैला, gender: m, many: थैले, one_oblique: थैले}
  backpack: {one: बस्ता, gender: m, many: बस्ते, one_oblique: बस्ते}
  handbag: {one: पर्स, gender: m}
  suitcase: {one: सूटकेस, gender: m}
  umbrella: {one: छाता, gender: m, many: छाते, one_oblique: छाते}
  tie: {one: टाई, gender: f, many: टाइयाँ}
  frisbee: {one: उड़न तश्तरी, gender: f, many: उड़न तश्तरियाँ}
  skis: {one: स्की, gender: f}
  snowboard: {one: स्नोबोर्ड, gender: m}
  ball: {one: गेंद, gender: f, many: गेंदें}
  kite: {one: पतंग, gender: f, many: पतंगें}
  baseball bat: {one: बल्ला, gender: m, many: बल्ले, one_oblique: बल्ले}
  baseball glove: {one: दस्ताना, gender: m, many: दस्ताने, one_oblique: दस्ताने}
  skateboard: {one: स्केटबोर्ड, gender: m}
  surfboard: {one: सर्फ़बोर्ड, gender: m}
  tennis racket: {one: रैकेट, gender: m}
  bottle: {one: बोतल, gender: f, many: बोतलें}
  wine glass: {one: गिलास, gender: m}
  cup: {one: प्याला, gender: m, many: प्याले, one_oblique: प्याले}
  fork: {one: काँटा, gender: m, many: काँटे, one_oblique: काँटे}
  knife: {one: चाकू, gender: m}
  spoon: {one: चम्मच, gender: m}
  bowl: {one: कटोरा, gender: m, many: कटोरे, one_oblique: कटोरे}
  banana: {one: केला, gender: m, many: केले, one_oblique: केले}
  apple: {one: सेब, gender: m}
  sandwich: {one: सैंडविच, gender: m}
  orange: {one: संतरा, gender: m, many: संतरे, one_oblique: संतरे}
  broccoli: {one: हरी गोभी, gender: f}
  carrot: {one: गाजर, gender: f, many: गाजरें}
  hot dog: {one: हॉट डॉग, gender: m}
  pizza: {one: पिज़्ज़ा, gender: m}
  doughnut: {one: डोनट, gender: m}
  cake: {one: केक, gender: m}
  chair: {one: कुर्सी, gender: f, many: कुर्सियाँ}
  sofa: {one: सोफ़ा, gender: m, many: सोफ़े, one_oblique: सोफ़े}
  plant: {one: पौधा, gender: m, many: पौधे, one_oblique: पौधे}
  bed: {one: पलंग, gender: m}
  table: {one: मेज़, gender: f, many: मेज़ें}
  toilet: {one: कमोड, gender: m}
  screen: {one: स्क्रीन, gender: f, many: स्क्रीनें}
  laptop: {one: लैपटॉप, gender: m}
  computer mouse: {one: माउस, gender: m}
  remote control: {one: रिमोट, gender: m}
  keyboard: {one: कीबोर्ड, gender: m}
  phone: {one: फ़ोन, gender: m}
  microwave: {one: माइक्रोवेव, gender: m}
  oven: {one: चूल्हा, gender: m, many: चूल्हे, one_oblique: चूल्हे}
  toaster: {one: टोस्टर, gender: m}
  sink: {one: सिंक, gender: m}
  fridge: {one: फ़्रिज, gender: m}
  book: {one: किताब, gender: f, many: किताबें}
  clock: {one: घड़ी, gender: f, many: घड़ियाँ}
  vase: {one: फूलदान, gender: m}
  scissors: {one: कैंची, gender: f, many: कैंचियाँ, number: one}
  teddy bear: {one: खिलौना भालू, gender: m}
  hair dryer: {one: हेयर ड्रायर, gender: m}
  toothbrush: {one: टूथब्रश, gender: m}
  object: {one: चीज़, gender: f, many: चीज़ें}
  cabinet: {one: अलमारी, gender: f, many: अलमारियाँ}
  chest of drawers: {one: दराज़ों वाली अलमारी, gender: f, many: दराज़ों वाली अलमारियाँ}
  bedside table: {one: छोटी मेज़, gender: f, many: छोटी मेज़ें}
  desk: {one: काम की मेज़, gender: f, many: काम की मेज़ें}
  counter: {one: काउंटर, gender: m}
  shelves: {one: रैक, gender: m, number: one}
  bookcase: {one: किताबों की अलमारी, gender: f, many: किताबों की अलमारियाँ}
  door: {one: दरवाज़ा, gender: m, many: दरवाज़े, one_oblique: दरवाज़े}
  window: {one: खिड़की, gender: f, many: खिड़कियाँ}
  blinds: {one: चिक, gender: f, many: चिकें, number: one}
  curtain: {one: परदा, gender: m, many: परदे, one_oblique: परदे}
  shower curtain: {one: स्नानघर का परदा, gender: m, many: स्नानघर के परदे, one_oblique: स्नानघर के परदे}
  picture: {one: तस्वीर, gender: f, many: तस्वीरें}
  mirror: {one: आईना, gender: m, many: आईने, one_oblique: आईने}
  whiteboard: {one: लिखने का बोर्ड, gender: m, many: लिखने के बोर्ड}
  pillow: {one: तकिया, gender: m, many: तकिये, one_oblique: तकिये}
  towel: {one: तौलिया, gender: m, many: तौलिये, one_oblique: तौलिये}
  clothes: {one: कपड़े, gender: m, many_oblique: कपड़ों}
  paper: {one: काग़ज़, gender: m}
  box: {one: डिब्बा, gender: m, many: डिब्बे, one_oblique: डिब्बे}
  lamp: {one: बत्ती, gender: f, many: बत्तियाँ}
  bathtub: {one: टब, gender: m}
  piece of furniture: {one: फ़र्नीचर, gender: m}
  structure: {one: ढाँचा, gender: m, many: ढाँचे, one_oblique: ढाँचे}
  tree: {one: पेड़, gender: m}
  fence: {one: बाड़, gender: f, many: बाड़ें}
  rug: {one: कालीन, gender: m}
  floor: {one: फ़र्श, gender: m}
  road: {one: सड़क, gender: f, many: सड़कें}
  pavement: {one: फ़ुटपाथ, gender: m}
  grass: {one: घास, gender: f}
  bare ground: {one: मिट्टी, gender: f}
  snow: {one: बर्फ़, gender: f}
  water: {one: पानी, gender: m}
  wall: {one: दीवार, gender: f, many: दीवारें}
  ceiling: {one: छत, gender: f, many: छतें}
  sky: {one: आसमान, gender: m, number: mass}
  building: {one: इमारत, gender: f, many: इमारतें}
  hillside: {one: पहाड़ी, gender: f, many: पहाड़ियाँ}
  shirt: {one: कमीज़, gender: f}
  T-shirt: {one: टी-शर्ट, gender: f}
  jacket: {one: जैकेट, gender: f}
  coat: {one: कोट, gender: m}
  dress: {one: पोशाक, gender: f}
  suit: {one: सूट, gender: m}
  vest: {one: बंडी, gender: f}
  robe: {one: चोगा, gender: m, many: चोगे, one_oblique: चोगे}
  uniform: {one: वर्दी, gender: f}
  top: {one: ऊपरी कपड़ा, gender: m, many: ऊपरी कपड़े, one_oblique: ऊपरी कपड़े}
  jumper: {one: स्वेटर, gender: m}
  hoodie: {one: हुडी, gender: f}
  jeans: {one: जीन्स, gender: f, number: mass}
  trousers: {one: पतलून, gender: f, number: mass}
  shorts: {one: निकर, gender: m, number: mass}
  skirt: {one: स्कर्ट, gender: f}
  office chair: {one: दफ़्तरी कुर्सी, gender: f}
  armchair: {one: आरामकुर्सी, gender: f}
  computer screen: {one: कंप्यूटर की स्क्रीन, gender: f}
  television: {one: टीवी, gender: m}
  stage: {one: मंच, gender: m}
  stairs: {one: सीढ़ियाँ, gender: f, number: plural}
  steps: {one: सीढ़ियाँ, gender: f, number: plural}
  platform: {one: चबूतरा, gender: m}
  ladder: {one: सीढ़ी, gender: f}
  basket: {one: टोकरी, gender: f}
  bin: {one: कूड़ेदान, gender: m}
  bucket: {one: बाल्टी, gender: f}
  jar: {one: मर्तबान, gender: m}
  pot: {one: बर्तन, gender: m}
  pan: {one: कड़ाही, gender: f}
  kettle: {one: केतली, gender: f}
  plate: {one: थाली, gender: f}
  tray: {one: ट्रे, gender: f}
  candle: {one: मोमबत्ती, gender: f}
  toy: {one: खिलौना, gender: m}
  doll: {one: गुड़िया, gender: f}
  guitar: {one: गिटार, gender: m}
  piano: {one: पियानो, gender: m}
  drum: {one: ढोल, gender: m}
  speaker: {one: स्पीकर, gender: m}
  printer: {one: प्रिंटर, gender: m}
  telephone: {one: टेलीफ़ोन, gender: m}
  camera: {one: कैमरा, gender: m}
  fan: {one: पंखा, gender: m}
  radiator: {one: हीटर, gender: m}
  fireplace: {one: अँगीठी, gender: f}
  stool: {one: स्टूल, gender: m}
  blanket: {one: कंबल, gender: m}
  hat: {one: टोपी, gender: f}
  helmet: {one: हेलमेट, gender: m}
  shoes: {one: जूते, gender: m, number: plural}
  statue: {one: मूर्ति, gender: f}
  sign: {one: तख़्ती, gender: f}
  flag: {one: झंडा, gender: m}
  sword: {one: तलवार, gender: f}
  crown: {one: मुकुट, gender: m}
  barrel: {one: पीपा, gender: m}
  rope: {one: रस्सी, gender: f}
  cables: {one: तार, gender: m, number: plural}
  headphones: {one: हेडफ़ोन, gender: m, number: mass}
  books: {one: किताबें, gender: f, number: plural}
  tin: {one: डिब्बा, gender: m}

adjectives:
  black: {m_one: काला, m: काले, f: काली}
  yellow: {m_one: पीला, m: पीले, f: पीली}
  green: {m_one: हरा, m: हरे, f: हरी}
  blue: {m_one: नीला, m: नीले, f: नीली}
  brown: {m_one: भूरा, m: भूरे, f: भूरी}
  dark: {m_one: गहरे रंग का, m: गहरे रंग के, f: गहरे रंग की}
  pale: {m_one: हल्के रंग का, m: हल्के रंग के, f: हल्के रंग की}
  grey: स्लेटी
  white: सफ़ेद
  red: लाल
  orange: नारंगी
  beige: बादामी
  purple: बैंगनी
  pink: गुलाबी
  wood: {m_one: लकड़ी का, m: लकड़ी के, f: लकड़ी की}
  metal: {m_one: धातु का, m: धातु के, f: धातु की}
  leather: {m_one: चमड़े का, m: चमड़े के, f: चमड़े की}
  cardboard: {m_one: गत्ते का, m: गत्ते के, f: गत्ते की}
  brick: {m_one: ईंट का, m: ईंट के, f: ईंट की}
  standing: {m_one: खड़ा, m: खड़े}
  sitting: {m_one: बैठा हुआ, m: बैठे हुए}
  lying: {m_one: लेटा हुआ, m: लेटे हुए}

phrases:
  described: "{adjective} {noun}"
  counted: "{number} {noun}"
  indefinite: "{article} {noun}"
  definite: "{noun}"
  hedged: "शायद {thing}"
  something: कोई चीज़
  something_colored: "कोई {adjective} चीज़"
  clothed: "{clothes} पहने {thing}"
  list: "{first}, {second}"
  list_end: "{first} और {second}"
  pronoun: {one: उस, many: उन, person: उन}

  left: आपकी बाईं ओर
  front: आपके सामने
  right: आपकी दाईं ओर
  also_left: बाईं ओर ही
  also_front: सामने ही
  also_right: दाईं ओर ही
  nearer: और पास
  farther: और आगे
  turn_left: "{degrees} डिग्री बाईं ओर"
  turn_right: "{degrees} डिग्री दाईं ओर"
  straight: ठीक सामने
  clock: "{hour} बजे की दिशा में"
  away: "{distance} दूर"
  range: "{near} से {far}"
  metres: {one: 1 मीटर, many: "{count} मीटर", half: आधा मीटर, less: आधे मीटर से कम}
  feet: {one: 1 फ़ुट, many: "{count} फ़ुट", less: एक फ़ुट से कम}
  steps: {one: 1 कदम, many: "{count} कदम", less: एक कदम से कम}

  # A postposition joins a pronoun, and stands apart from a noun.
  "on": {noun: "{anchor.oblique} पर", pronoun: "{anchor} पर"}
  under: {noun: "{anchor.oblique} के नीचे", pronoun: "{anchor}के नीचे"}
  above: {noun: "{anchor.oblique} के ऊपर", pronoun: "{anchor}के ऊपर"}
  behind: {noun: "{anchor.oblique} के पीछे", pronoun: "{anchor}के पीछे"}
  in_front_of: {noun: "{anchor.oblique} के आगे", pronoun: "{anchor}के आगे"}
  next_to: {noun: "{anchor.oblique} के बगल में", pronoun: "{anchor}के बगल में"}
  wearing: "{anchor} पहने हुए"
  holding: "{anchor} पकड़े हुए"
  riding: "{anchor.oblique} पर सवार"
  sitting_on: "{anchor.oblique} पर बैठे हुए"
  doing: "{deed} {thing}"
  carrying: {one: "{thing}, जिस पर {load}", many: "{thing}, जिन पर {load}"}

  placed: "{where}, {thing}।"
  people: "मुझे {thing} दिख रहे हैं।"
  floor: "फ़र्श {adjective} है।"
  ground: "ज़मीन पर {thing}।"
  background: "पीछे की ओर {thing}।"
  nothing: मुझे पहचानने लायक कुछ नहीं दिख रहा।
  looking: देखना जारी है।
  dark: बहुत अँधेरा है, या लेंस ढका हुआ है।
  blank: मुझे कुछ नहीं दिख रहा। शायद लेंस ढका हुआ है।
  no_depth: गहराई के बिना दूरी नहीं मापी जा सकती।
  relative_depth: गहराई का पैमाना नहीं है, इसलिए दूरी नहीं मापी जा सकती।
  uncalibrated: कैमरे का अंशांकन नहीं हुआ है, इसलिए दूरी और कोण नहीं मापे जा सकते।
  no_vertical: फ़र्श नहीं दिख रहा, इसलिए कैमरे को सीधा माना गया है।

  event: "{who} {deeds}।"
  someone: कोई
  dressed: "{adjective} कपड़े पहने {thing}"
  at_left: आपकी बाईं ओर
  at_front: आपके सामने
  at_right: आपकी दाईं ओर
  now: "{where},"
  enters: {m_one: "{where} प्रवेश करता है", f_one: "{where} प्रवेश करती है", m_many: "{where} प्रवेश करते हैं", f_many: "{where} प्रवेश करती हैं"}
  enters_earlier: {m_one: "{where} अंदर आया", f_one: "{where} अंदर आई", m_many: "{where} अंदर आए", f_many: "{where} अंदर आईं"}
  leaves: {m_one: "{where} बाहर जाता है", f_one: "{where} बाहर जाती है", m_many: "{where} बाहर जाते हैं", f_many: "{where} बाहर जाती हैं"}
  leaves_earlier: {m_one: "{where} बाहर गया", f_one: "{where} बाहर गई", m_many: "{where} बाहर गए", f_many: "{where} बाहर गईं"}
  vanishes: {m_one: "{where} अब नहीं दिख रहा", f_one: "{where} अब नहीं दिख रही", m_many: "{where} अब नहीं दिख रहे", f_many: "{where} अब नहीं दिख रहीं"}
  present: {one: "{where} है", many: "{where} हैं"}
  crosses_left: {m_one: "{where} बाईं ओर जाता है", f_one: "{where} बाईं ओर जाती है", m_many: "{where} बाईं ओर जाते हैं", f_many: "{where} बाईं ओर जाती हैं"}
  crosses_left_earlier: {m_one: "{where} बाईं ओर गया", f_one: "{where} बाईं ओर गई", m_many: "{where} बाईं ओर गए", f_many: "{where} बाईं ओर गईं"}
  crosses_right: {m_one: "{where} दाईं ओर जाता है", f_one: "{where} दाईं ओर जाती है", m_many: "{where} दाईं ओर जाते हैं", f_many: "{where} दाईं ओर जाती हैं"}
  crosses_right_earlier: {m_one: "{where} दाईं ओर गया", f_one: "{where} दाईं ओर गई", m_many: "{where} दाईं ओर गए", f_many: "{where} दाईं ओर गईं"}
  approaches: {m_one: "{where} पास आता है", f_one: "{where} पास आती है", m_many: "{where} पास आते हैं", f_many: "{where} पास आती हैं"}
  approaches_earlier: {m_one: "{where} पास आया", f_one: "{where} पास आई", m_many: "{where} पास आए", f_many: "{where} पास आईं"}
  sits: {m_one: "{where} बैठता है", f_one: "{where} बैठती है", m_many: "{where} बैठते हैं", f_many: "{where} बैठती हैं"}
  sits_earlier: {m_one: "{where} बैठा", f_one: "{where} बैठी", m_many: "{where} बैठे", f_many: "{where} बैठीं"}
  lowers: {m_one: "{where} बैठता या झुकता है", f_one: "{where} बैठती या झुकती है", m_many: "{where} बैठते या झुकते हैं", f_many: "{where} बैठती या झुकती हैं"}
  lowers_earlier: {m_one: "{where} बैठा या झुका", f_one: "{where} बैठी या झुकी", m_many: "{where} बैठे या झुके", f_many: "{where} बैठी या झुकीं"}
  stands: {m_one: "{where} खड़ा होता है", f_one: "{where} खड़ी होती है", m_many: "{where} खड़े होते हैं", f_many: "{where} खड़ी होती हैं"}
  stands_earlier: {m_one: "{where} खड़ा हुआ", f_one: "{where} खड़ी हुई", m_many: "{where} खड़े हुए", f_many: "{where} खड़ी हुईं"}
  lies: {m_one: "{where} लेटता है", f_one: "{where} लेटती है", m_many: "{where} लेटते हैं", f_many: "{where} लेटती हैं"}
  lies_earlier: {m_one: "{where} लेटा", f_one: "{where} लेटी", m_many: "{where} लेटे", f_many: "{where} लेटीं"}
  appears: {m_one: "{where} दिखाई देता है", f_one: "{where} दिखाई देती है", m_many: "{where} दिखाई देते हैं", f_many: "{where} दिखाई देती हैं"}
  appears_earlier: {m_one: "{where} दिखाई दिया", f_one: "{where} दिखाई दी", m_many: "{where} दिखाई दिए", f_many: "{where} दिखाई दीं"}
  moved: {one: "खिसककर अब {where} है", many: "खिसककर अब {where} हैं"}
  lights_down: रोशनी कम होती है।
  lights_up: रोशनी बढ़ती है।
  gone_dark: अँधेरा हो गया है, या लेंस ढक गया है।
  light_back: रोशनी लौट आई है।
  stage_dark: मंच पर अँधेरा है।

  found: "{thing}, {where}।"
  located: "{where} {thing}"
  left_of: "{anchor.oblique} की बाईं ओर"
  right_of: "{anchor.oblique} की दाईं ओर"
  more: ऐसे और भी दिख रहे हैं।
  seen: {m_one: "मुझे {thing} दिख रहा है।", f_one: "मुझे {thing} दिख रही है।", f: "मुझे {thing} दिख रही हैं।", m: "मुझे {thing} दिख रहे हैं।"}
  seen_at_least: "{thing}, और शायद इससे ज़्यादा।"
  related: {one: "{thing} {where} है।", many: "{thing} {where} हैं।"}
  no_relations: मुझे चीज़ों के बीच कोई संबंध नहीं दिख रहा।
  unseen: मुझे ऐसा कुछ नहीं दिख रहा।
  last_seen: "अभी ऐसा कुछ नहीं दिख रहा। पिछली बार {ago}: {thing}, {where}।"
  then: "तब {where}"
  moment_ago: अभी-अभी
  seconds_ago: "{count} सेकंड पहले"
  minutes_ago: "{count} मिनट पहले"
  no_reading: उसकी गहराई का माप नहीं मिला।
  sized: "लगभग {width} चौड़ाई और {height} ऊँचाई, {thing.oblique} के दिखते हिस्से की।"
  centimetres: "{count} सेंटीमीटर"
  inches: "{count} इंच"
  valued: "{value}: {thing}।"
  affirmed: "हाँ। {found}"
  which: "कई दिख रहे हैं। {options} कौन सा?"
  focused: "ध्यान में: {found}"
  unfocused: ध्यान हटा लिया है।
  no_focus: समझ नहीं आया कि बात किस चीज़ की है। उसका नाम लीजिए।
  focus_gone: जिस पर ध्यान था, वह अब नहीं दिख रहा।
  unknown_thing: मुझे ऐसा कुछ नहीं दिख रहा, और मुझे उस चीज़ की पहचान नहीं है।
  guessed: "शायद {thing}, पर यह केवल मॉडल का अनुमान है।"
  "yes": हाँ
  "no": नहीं
  cannot_tell: यह बताना संभव नहीं है।
  cannot_look: अभी ग़ौर से देखना संभव नहीं है, इसलिए यह नहीं बताया जा सकता।
  cannot_hear: एक ख़राबी के कारण आपकी आवाज़ नहीं सुनाई दे रही।
  only_english: इसका उत्तर केवल अंग्रेज़ी में दिया जा सकता है।
  too_long: "यह सवाल {count} अक्षरों की सीमा से लंबा है।"
  help: पूछिए कि क्या दिख रहा है, कोई चीज़ कहाँ है, या उस पर क्या है।
  no_medicine: दवाओं और सेहत के बारे में अनुमान नहीं लगाया जाता। कृपया दवा विक्रेता या किसी भरोसेमंद व्यक्ति से पूछिए।
  no_allergens: एलर्जी और सामग्री के बारे में अनुमान नहीं लगाया जाता। कृपया किसी से लेबल पढ़वाइए।
  no_food_safety: कोई चीज़ खाने या बरतने लायक है या नहीं, इसका अनुमान नहीं लगाया जाता। कृपया किसी से पूछिए।
  no_safety: यह सुरक्षित है या नहीं, इसका अनुमान नहीं लगाया जाता। मुझसे चीज़ें छूट जाती हैं, इसलिए अपना रोज़ का सहारा लीजिए।
  no_people_guess: किसी की पहचान, लिंग, उम्र या नस्ल का अनुमान नहीं लगाया जाता।

  ready: बटन तैयार हैं।
  paused: वर्णन रुका हुआ है।
  resumed: वर्णन चालू है।
  nothing_missed: बताने के लिए और कुछ नहीं है।
  detail_brief: संक्षिप्त वर्णन।
  detail_normal: सामान्य वर्णन।
  detail_full: पूरा वर्णन।

  camera_lost: कैमरे से संपर्क टूट गया है।
  camera_back: कैमरा फिर से चल रहा है।
  camera_absent: कैमरे से कोई तस्वीर नहीं आ रही।
  ended: रिकॉर्डिंग रुक गई है।
  starting: तैयारी चल रही है।
  stalled: एक ख़राबी के कारण अभी वर्णन नहीं हो सकता।
  recovered: वर्णन फिर से शुरू हो गया है।
  link_lost: वर्णन करने वाले कंप्यूटर से संपर्क टूट गया है।
  link_back: संपर्क फिर से जुड़ गया है।

# Verbs and adjectives agree with a person's sex, so they go first, while the noun still shows it.
neutral:
  - ['(?<=\b(लड़की|महिला|औरत|बच्ची|युवती|स्त्री)\b.*)\b(रह|हु|खड़|बैठ|लेट|वाल|गय?)[ीई]\b', '\2ा']
  - ['(?<=\b(लड़कियां|लड़कियाँ|महिलाएं|महिलाएँ|औरतें)\b.*)\b(रह|हु|खड़|बैठ|लेट|वाल)[ीई]\b', '\2े']
  - ['(?<=\b(लड़की|महिला|औरत|बच्ची|युवती|स्त्री)\b.*)ती(?= (है|हु))', ता]
  - ['(?<=\b(लड़कियां|लड़कियाँ|महिलाएं|महिलाएँ|औरतें)\b.*)ती(?= (हैं|हु))', ते]
  - ['\b(वाल|खड़|बैठ)ी(?= (एक )?(\w+ )?(लड़की|महिला|औरत|बच्ची|युवती)\b)', '\1ा']
  - ['हु[ा]', हुआ]
  - ['हु[े]', हुए]
  - ['\bगा\b(?= है)', गया]
  - ['\b((छोट[ाीे]|बूढ़[ाीे]|गोर[ाीे]|युवा|जवान|बुजुर्ग|बुज़ुर्ग|वृद्ध|किशोर|अधेड़|एशियाई|भारतीय|अफ्रीकी|अमेरिकी|अश्वेत|श्वेत)( स[ाीे])? )+(?=लड़क|महिला|औरत|बच्च|आदमी|पुरुष|व्यक्ति|लोग)', '']
  - ['\b(लड़कों|लड़कियों|महिलाओं|औरतों|बच्चों|पुरुषों|आदमियों|युवाओं|युवकों|किशोरों|वयस्कों)\b', लोगों]
  - ['(?<=\bएक )(लड़के|बच्चे)\b', व्यक्ति]
  - ['\b(लड़के|लड़कियां|लड़कियाँ|महिलाएं|महिलाएँ|औरतें|बच्चे)\b', लोग]
  - ['\b(आदमी|पुरुष|महिला|औरत|स्त्री|लड़का|लड़की|बच्चा|बच्ची|शिशु|युवक|युवती|युवा|किशोर|किशोरी|वयस्क|माँ|पिता)\b', व्यक्ति]
  - ['एक व्यक्ति और (एक )?व्यक्ति', दो लोग]
