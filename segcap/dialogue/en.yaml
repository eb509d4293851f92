# How questions are put in English. Patterns see lower-case words without punctuation.
tidying:
  - ["\\b(what|where|who|that|there|it|how)'?s\\b(?<!\\bits)", '\1 is']
  - ["\\b(what|where|they)'re\\b", '\1 are']
  - ['\bcolor', colour]
  - ['\b(please|thank you( very much)?|thanks|right now|at the moment|currently|exactly)\b', '']
  - ['^((hi|hello|hey)( there)?|ok|okay|um|so|and|now|well|excuse me|segcap)( \b|$)', '']
  - ['^((can|could|would|will) you |i (want|need|would like) to |let us |do you )?(tell me|know) (?=wh|how|if)', '']
  - ['^(can|could|would|will) you (?!see|find)|^(i (want|would like) to|let.s) ', '']
  - ['^(where|how far( away)?|how (big|tall|wide)|what colou?r) (?!is\b|are\b|was\b)(.+) (is|are)$', '\1 \5 \4']
  - [' (in (this|the) (picture|image|photo|scene|room)|(in |around )?here|nearby|around( me)?|in view)$', '']

intents:
  help: ['help|what can (i ask|you do)']
  unfocus:
    - '(leave|stop|drop|clear|end|exit|cancel|forget|release|remove|lose)( the| my)? focus(s?ing)?( on .*)?'
    - 'unfocus|(go )?back|never ?mind|cancel|leave (it|them)|forget (it|them)|look at everything'
  focus: ['(focus|concentrate|zoom in)( on)? {thing}', '(look at|select|pick|choose) {thing}']
  relations:
    - '((repeat|list|say|describe|tell me|give me|what are) )?(all )?(the )?relation(ship)?s( again| between .*)?'
    - 'how are (things|they|the objects) (arranged|related)'
  list:
    - '((repeat|list|name|say|tell me|give me) )?(all )?(of )?(the )?(objects|things|items)( again| (that )?you (can )?see)?|list( everything)?'
    - '(what|which) (objects|things|items|else)( are there| are| is there| (do|can) you see)?'
    - 'what (do|can) you see|what is( there)?'
  describe: ['describe( (the |this |my )?(scene|room|surroundings|picture|image|photo|what you see))?']
  beside_me: ['(what|who)( objects?| things?)? (is|are)( there)? (?P<thing>(on|to) (my|the) (left|right)|in front( of me)?|(straight )?ahead( of me)?)']
  largest: ['(what|which)( one| object| thing)? is the (largest|biggest)( object| thing| item)?']
  nearest: ['(what|which)( object| thing)? is (the )?(nearest|closest)( object| thing| item)?( to me)?']
  last_seen: ['where (was|were) {thing}( last( seen)?)?', 'where did (you|i) (last )?(see|leave|put) {thing}( last)?']
  where: ['where (is|are) {thing}( located)?', 'where (can|could|do) i (?P<thing>sit)( down)?', 'find {thing}', '(which|what) (way|direction) is {thing}']
  distance: ['how (far|close|near)( away| off)? (is|are) {thing}( away)?( from me| to me)?', 'what is the distance (to|of) {thing}']
  size: ['how (big|large|tall|high|wide|long) (is|are) {thing}', 'what size (is|are) {thing}', 'what is (the size of {thing}|(?P<thing>its|their) size)']
  count: ['how many {thing}( (are|is) there| there are| (do|can) you see| are( visible)?)?', 'count {thing}']
  color: ['(what|which) colours? (is|are) {thing}', 'what (is|are) the colours? of {thing}', 'what is (?P<thing>its|their) colour']
  clothes: ['what (is|are) {thing} wearing']
  related:
    - '(what|who) (is|are)( there)?( the)?( (objects?|things?|items?))?( found| hung| hanging| lying| kept| placed| sitting)? {relation} {thing}'
    - '(what|which) (objects?|things?|items?) (is|are) {relation} {thing}'
    - 'is( there)? (anything|something) {relation} {thing}'
  exists: ['(is|are) there {thing}', '(do|can) you see {thing}', 'is (?P<thing>any(one|body)|some(one|body))( there)?', 'any {thing}', '(?P<thing>\w+ to (sit|eat).*)']
  about: ['(describe|tell me about) {thing}']

relations:
  left: '((on|to|at) )?(the )?left( hand)?( side)? of'
  right: '((on|to|at) )?(the )?right( hand)?( side)? of'
  "on": 'on top of|on'
  under: 'underneath|under|beneath|below'
  above: 'above|over'
  behind: 'behind|(at|in) the back of'
  in_front_of: 'in ?(the )?front of'
  next_to: 'next to|beside|near(est)? to|near|close(st)? to|by|around'
placed: '{thing} (that is |which is )?{relation} (?P<anchor>.+)'
pronouns: 'it|its|they|them|their|he|she|him|her'
determiners: '\b(the|a|an|my|our|any|some|this|that|these|those|other|one|ones|big|large|small|little|wooden)\b'
dressed: '\b(dressed in|in|wearing|with)\b( the| a)?( +(shirt|top|t shirt|jacket|coat|dress|jumper|sweater|clothes))?'
choices:
  left: '\b((on|to|at) )?(the |my )?left( ?most| hand)?( side)?\b(?! (hand |side )*of)'
  right: '\b((on|to|at) )?(the |my )?right( ?most| hand)?( side)?\b(?! (hand |side )*of)'
  front: '\b(in front( of me)?$|(straight )?ahead|(in the )?(middle|cent(re|er)))'
  nearest: '\b(near(est|er)|close(st|r))\b(?! to)'
  farthest: '\b(f[au]rthe(st|r)( away)?|at the back$)'
  1: '\b(first|(number )?1|number one)\b'
  2: '\b(second|(number )?2|number two)\b'
  3: '\b(third|(number )?3|number three)\b'
  4: '\b(fourth|(number )?4|number four)\b'

# Beyond the taxonomy's own names. A word that may mean several labels takes the first in view.
things:
  anyone, anybody, someone, somebody, persons: [person]
  somewhere to sit, anywhere to sit, place to sit, somewhere to sit down, anything to sit on, something to sit on, sit, seating: [seat]
  something to eat, anything to eat: [food]
  way out, exit: [door]
  pet: [dog, cat]
  table: [table, desk, bedside table, counter]
  desk: [desk, table]
  shelf, shelves, rack: [shelves, bookcase]
  bookshelf, bookshelves, book shelf: [bookcase, shelves]
  cabinet, cupboard: [cabinet, chest of drawers]
  dresser: [chest of drawers, cabinet]
  bag: [luggage]
  computer: [laptop, screen]
  tv, telly, television, monitor: [screen]
  window: [window, blinds]
  carpet: [rug]
  ground: [floor]
  photo, frame: [picture]
  light: [lamp]
  glass: [wine glass, cup]
  cellphone, smartphone, telephone: [phone]

refusals:
  no_medicine: '\b(medic\w*|meds|pills?|capsules?|drugs?|dos(e|es|age)|prescri\w+|pharmac\w+|vitamins?|supplements?|mg|milligrams?|insulin|inhalers?|antibiotics?|painkillers?|aspirin|ibuprofen|paracetamol|tylenol|advil|syringes?|ointments?|(eye|ear) drops|cough syrup|blood (pressure|sugar)|glucose|pregnan\w+|rash|infect\w+|tablets)\b'
  no_allergens: '\b(allerg\w+|gluten|lactose|dairy|(pea)?nut free|ingredients?|(contains?|ha(ve|s)|any|are there|is there) (any )?((pea)?nuts?|milk|eggs?|soya?|wheat|sesame|shellfish))\b'
  no_food_safety: '\b(expir\w+|(use|best|sell) (by|before)|edible|poison\w*|toxic|mou?ldy?|gone (off|bad)|spoil\w+|(can|should|ok|okay|safe) (i|to) (eat|drink|swallow))\b'
  no_safety: '\b(safe(ly|ty)?|unsafe|danger\w*|hazard\w*|obstacles?|trip|clear to|(way|path|road|street|floor|route|coast)( ahead)? (is )?(clear|free)|in (my|the) way|(can|should|may) i (cross|walk|go|step|run|move)|(ok|okay) to (cross|walk|go)|(cars?|traffic) coming|light (is )?(red|green)|traffic light|walk (sign|signal))\b'
  no_people_guess: '\b(how old (is|are) (he|she|they|(the|this|that) (person|man|woman|child))|(their|his|her|what) (age|gender|sex|race|ethnicity|nationality|religion)|(man|male|boy) or (a )?(woman|female|girl)|(woman|female|girl) or (a )?(man|male|boy)|(gender|ethnicity|race|age|sex) of|skin colou?r|who (is|are) (he|she|they|it|this|that|(the|this|that) person)$|(a|an|any|many) (wo)?m[ae]n$|(a|any|many) (boys?|girls?|child|children|kids?)\b|(wo)?men are)'

# One topic for each way of asking the same thing.
topics:
  - ['\b(he|she|they|them|him|its|their|his|her|this|that|these|those)\b', it]
  - ['\b(are|does|do)\b', is]
  - ['^what (is (.+) made (out )?(of|from|with)|(kind of |sort of |type of )?material is (.+?)( made( out)?( of| from)?)?|is (the material of (.+)|(.+) material))$', 'material \2\6\11\12']
  - ['^(what|which) (colours? is (.+)|is the colours? of (.+)|is (.+) colour)$', 'colour \3\4\5']
  - ['^(what|which) (shape is (.+)|is the shape of (.+)|is (.+) shape)$', 'shape \3\4\5']
  - ['^(what|which) ((brand|make) is (.+)|is the (brand|make) of (.+)|is (.+) (brand|make))$|^who (makes|made) (.+)$', 'brand \4\6\7\10']
  - ['^what (is (.+) (doing|up to)|activity is (.+?)( doing)?)$', 'doing \2\4']
  - ['^what (is (.+) (holding|carrying)|is (.+) (have|hold) in it hands?|is in (.+) hands?)$', 'holding \2\4\6']
  - ['^what (is (.+) (wearing|dressed in|have on)|clothes is (.+?) (wearing|have on))$', 'wearing \2\4']
  - ['^what (is (.+) (say|read)|(text |words )?is (written|printed) on (.+))$|^read (.+)$', 'text \2\6\7']
  - ['^what is (.+) (used )?for$|^what is the (purpose|use) of (.+)$', 'use \1\4']
  - ['\b(sort|type|variety)\b', kind]
  - ['^which\b', what]
  - ['\b(the|a|an|any|some|really|just|actually|thing|object|item)\b', '']
