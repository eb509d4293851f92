# English. docs/wording.md explains the format.
voice: en
letters_a_word: 6.5

article: {one: a, vowel: an}
vowels: aeiou
plural: {s: ses, sh: shes, ch: ches, x: xes, "": s}
numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten]
nouns:
  person: {many: people}
  knife: {many: knives}
  sheep: {many: sheep}
  computer mouse: {many: computer mice}
  piece of furniture: {many: pieces of furniture}
  chest of drawers: {many: chests of drawers}
  jeans: {number: plural}
  trousers: {number: plural}
  shorts: {number: plural}
  stairs: {number: plural}
  steps: {number: plural}
  shoes: {number: plural}
  cables: {number: plural}
  headphones: {number: plural}
  books: {number: plural}
  sky: {number: mass}
adjectives:
  wood: wooden
  sitting: seated
  lying: reclining

phrases:
  # Noun phrases
  described: "{adjective} {noun}"
  counted: "{number} {noun}"
  indefinite: "{article} {noun}"
  definite: "the {noun}"
  hedged: "perhaps {thing}"
  something: something
  something_colored: "something {adjective}"
  clothed: "{thing} wearing {clothes}"
  list: "{first}, {second}"
  list_end: "{first} and {second}"
  pronoun: {one: it, many: them, person: them}

  # Where
  left: to your left
  front: in front of you
  right: to your right
  also_left: also to your left
  also_front: also in front of you
  also_right: also to your right
  nearer: nearer
  farther: farther on
  turn_left: "{degrees} degrees to your left"
  turn_right: "{degrees} degrees to your right"
  straight: straight ahead
  clock: "at {hour} o'clock"
  away: "{distance} away"
  range: "{near} to {far}"
  metres: {one: 1 metre, many: "{count} metres", half: half a metre, less: less than half a metre}
  feet: {one: 1 foot, many: "{count} feet", less: less than a foot}
  steps: {one: 1 step, many: "{count} steps", less: less than a step}

  # Relations
  "on": "on {anchor}"
  under: "under {anchor}"
  above: "above {anchor}"
  behind: "behind {anchor}"
  in_front_of: "in front of {anchor}"
  next_to: "next to {anchor}"
  wearing: "wearing {anchor}"
  holding: "holding {anchor}"
  riding: "riding {anchor}"
  sitting_on: "sitting on {anchor}"
  doing: "{thing}, {deed}"
  carrying: "{thing} with {load} on {anchor}"

  # Sentences
  placed: "{where}, {thing}."
  people: "I see {thing}."
  floor: "The floor is {adjective}."
  ground: "On the ground, {thing}."
  background: "In the background, {thing}."
  nothing: I do not see anything that I can name.
  looking: I am looking.
  dark: It is too dark for me to see, or the lens is covered.
  blank: I cannot see anything. The lens may be covered.
  no_depth: I cannot measure distances without depth.
  relative_depth: I cannot measure distances, as the depth has no scale.
  uncalibrated: I cannot measure distances or angles, as the camera is not calibrated.
  no_vertical: I cannot see the floor, so I take the camera to be level.

  # Events. Each deed has a form for now, and one for when it is told late.
  event: "{who} {deeds}."
  someone: someone
  dressed: "{thing} in {adjective}"
  at_left: on your left
  at_front: in front of you
  at_right: on your right
  now: ", now {where}"
  enters: {one: "enters {where}", many: "enter {where}"}
  enters_earlier: "came in {where}"
  leaves: {one: "leaves {where}", many: "leave {where}"}
  leaves_earlier: "went out {where}"
  vanishes: {one: "has gone from view {where}", many: "have gone from view {where}"}
  present: {one: "is {where}", many: "are {where}"}
  crosses_left: {one: "crosses to your left {where}", many: "cross to your left {where}"}
  crosses_left_earlier: crossed to your left
  crosses_right: {one: "crosses to your right {where}", many: "cross to your right {where}"}
  crosses_right_earlier: crossed to your right
  approaches: {one: "approaches {where}", many: "approach {where}"}
  approaches_earlier: "came nearer {where}"
  sits: {one: "sits down {where}", many: "sit down {where}", seat: "sits {where}"}
  sits_earlier: "sat down {where}"
  lowers: {one: "sits or crouches {where}", many: "sit or crouch {where}"}
  lowers_earlier: "sat or crouched {where}"
  stands: {one: "stands up {where}", many: "stand up {where}"}
  stands_earlier: "stood up {where}"
  lies: {one: "lies down {where}", many: "lie down {where}"}
  lies_earlier: "lay down {where}"
  appears: {one: "appears {where}", many: "appear {where}"}
  appears_earlier: "appeared {where}"
  moved: {one: "has moved, and is now {where}", many: "have moved, and are now {where}"}
  lights_down: The lights go down.
  lights_up: The lights come up.
  gone_dark: It has gone dark, or the lens is covered.
  light_back: The light is back.
  stage_dark: The stage is dark.

  # Answers
  found: "{thing}, {where}."
  located: "{thing} {where}"
  left_of: "to the left of {anchor}"
  right_of: "to the right of {anchor}"
  more: I see more of them too.
  seen: "I see {thing}."
  seen_at_least: "I see {thing}, and perhaps more."
  related: {one: "{thing} is {where}.", many: "{thing} are {where}."}
  no_relations: I do not see how anything is placed against anything else.
  unseen: I do not see one.
  last_seen: "I do not see one now. I last saw {thing} {ago}, {where}."
  then: "then {where}"
  moment_ago: a moment ago
  seconds_ago: "{count} seconds ago"
  minutes_ago: "{count} minutes ago"
  no_reading: I have no depth reading for it.
  sized: "About {width} wide and {height} high, as far as I can see {thing}."
  centimetres: "{count} centimetres"
  inches: "{count} inches"
  valued: "{value}: {thing}."
  affirmed: "Yes. {found}"
  which: "I see several. {options} Which one?"
  focused: "In focus: {found}"
  unfocused: I have left the focus.
  no_focus: I do not know which thing you mean. Name it, or say "focus on" it.
  focus_gone: I no longer see what we were focused on.
  unknown_thing: I do not see one, and it is not among the things that I can name.
  guessed: "Perhaps {thing}, but that is only the model's guess."
  "yes": "yes"
  "no": "no"
  cannot_tell: I cannot tell.
  cannot_look: I cannot tell, as I cannot take a closer look just now.
  cannot_hear: I cannot hear you, because of a fault.
  only_english: I can answer that only in English.
  too_long: "That question is over the limit of {count} characters."
  help: Ask what I see, where something is, or what is on it. Or say "focus on" something.
  no_medicine: I do not guess about medicines or health. Please ask a pharmacist, or someone you trust.
  no_allergens: I do not guess about allergens or ingredients. Please ask someone to read the label.
  no_food_safety: I do not guess whether something is fit to eat or use. Please ask someone.
  no_safety: I cannot tell whether it is safe, and I do not guess. I miss things, so use your usual aid.
  no_people_guess: I do not guess who someone is, or their sex, age or ethnicity.

  # Controls
  ready: Controls ready.
  paused: Paused.
  resumed: Narration on.
  nothing_missed: I have nothing more to tell you.
  detail_brief: Brief.
  detail_normal: Normal detail.
  detail_full: Full detail.

  # Faults
  camera_lost: I have lost the camera.
  camera_back: The camera is back.
  camera_absent: I am not receiving any pictures from the camera.
  ended: The recording has stopped.
  starting: I am getting ready.
  stalled: I cannot describe anything just now, because of a fault.
  recovered: I can describe again.
  link_lost: I have lost the link to the computer that describes.
  link_back: The link is back.

# Patterns and what replaces them, in order, for text that a model wrote freely.
neutral:
  - ['\b((young(er)?|little|small|old(er)?|elderly|middle[- ]aged|teen(age)?|adult|baby|toddler|male|female|(east |south )?asian|african([- ]american)?|american|caucasian|indian|hispanic|latin[oa]|oriental|chinese|japanese|korean|mexican|arab|middle[- ]eastern|black|white|(dark|light|fair)[- ]skinned),? )+(?=(wo)?m[ae]n\b|(boy|girl|guy|kid|child|children|lad(y|ie)|bab(y|ie)|toddler|teen|teenager|adult|male|female|person|people|couple)s?\b)', '']
  - ['\b(male|female|young|asian|teenage|elderly) (?=\w+(er|ist|ian|ent)s?\b)', '']
  - ['\b(men|women|boys|girls|guys|ladies|gentlemen|kids|children|babies|toddlers|infants|teens|teenagers|adults|males|females|youths|youngsters)\b', people]
  - ['\b(man|woman|boy|girl|guy|lady|gentleman|kid|child|baby|toddler|infant|teen|teenager|adult|male|female|youth|youngster|mother|father|mom|dad|son|daughter|wife|husband|grandmother|grandfather|bride|groom)\b', person]
  - ['\b(police|business|sales|fisher|fire|work)(wo)?man\b', person]
  - ['\b(police|business|sales|fisher|fire|work)(wo)?men\b', people]
  - ['\b(a)n (?=person\b)', '\1 ']
  - ['\ba person and (a )?person\b', two people]
  - ['\bpeople and people\b', people]
  - ['\b(he|she) is\b', they are]
  - ['\b(he|she) has\b', they have]
  - ['\b(he|she)\b', the person]
  - ['\b(himself|herself)\b', themselves]
  - ['\b(him|her(?=\W*$| (and|in|on|with|as)\b))\b', them]
  - ['\b(his|her)\b', their]
