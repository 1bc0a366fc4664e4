# What a caller may say at any point. Model-written.

hello:
  means: hello
  after: [hello, hello, request]
  draws: 40
  say:
    - (hello|hi|hey|hiya|howdy)( there|)
    - (hello |hi |)good (morning|afternoon|evening|day)
    - (hello|hi) (is anyone there|are you there|can you hear me|how are you)

thankyou:
  means: thankyou
  draws: 70
  say:
    - (thanks|thank you)
    - (thanks|thank you) (very much|so much|a lot|for your help|for that|anyway)
    - (cheers|many thanks|much appreciated|I appreciate it|you've been very helpful)

bye:
  means: bye
  draws: 90
  say:
    - (bye|goodbye|good bye|bye bye|bye now|bye for now)
    - (okay |alright |)({thankyou} |)(bye|goodbye)
    - (see you|see you later|talk to you later|take care|so long|good night)
    - ({thankyou} |)have a (good|nice|great) (day|one|evening)
    - (I have to go|I've got to go|I need to go|I'm going to hang up|I'm hanging up|hang up|end the call)( now|)
    - I'll (call|ring|try) (back|again) (later|another time|some other time)

farewell:
  after: [reqmore, question, offer]
  draws: 60
  say: ["{plain_no} {bye}", "{finished} {bye}", "{thankyou} {bye}"]

repeat:
  means: repeat
  draws: 130
  say:
    - (sorry |)(can you |could you |would you |please |)(repeat|repeat that|repeat it|say that again|say it again|say again)( please|)
    - (sorry |)(what|what was that|what did you say|what did you just say|come again|what's that|huh)
    - (pardon|pardon me|sorry|excuse me|I beg your pardon|I'm sorry)
    - (sorry |)I (didn't|did not|couldn't|can't) (quite |)(hear|catch|get) (that|you|it|what you said)
    - (again|once more|one more time|once again)( please|)
    - (can you |could you |)(read|go over|go through|run through|tell me) (that|it|those) (again|back|one more time|once more)
    - (I missed that|you cut out|you're breaking up|what was the question|what were the options again|repeat the question)

restart:
  means: restart
  draws: 120
  say:
    - (no |)(that's all wrong|this is all wrong|it's all wrong|you've got it all wrong) (let's |can we |)start (over|again)
    - (let's |can we |can I |I want to |I'd like to |please |no |just |)(start over|start again|begin again|restart|start afresh|start all over)( please|)
    - (let's |can we |)(start|begin|take it) (again |)from (the beginning|the top|scratch|the start)
    - (go |)back to the (beginning|start|main menu)
    - (cancel|forget|scrap|clear|reset|erase) (everything|all that|all of that|it all|the whole thing)( and start again|)
    - (reset|main menu|cancel|cancel that|cancel it|forget it|never mind)

back:
  means: back
  draws: 70
  say:
    - (can we |can I |let's |please |no |wait |sorry |)go back( a step| one step| a bit| please|)
    - (back|back up|step back|one step back|undo|undo that|scratch that|strike that|I take that back)
    - (go back to |back to |return to |)the (previous|last) (question|step)
    - (undo|change|take back) (my last answer|what I just said|the last thing)

wait:
  means: wait
  draws: 170
  say:
    - (please |sorry |um |oh |yes |yeah |okay |)(hold on|hang on|wait|hold the line|bear with me|wait wait)( please|)
    - (hold on|hang on|wait|just|give me|can you wait|can you hold on|can you give me) (a|one) (second|sec|moment|minute|bit)( please|)
    - (one|just one|just a) (moment|second|sec|minute)( please|)
    - (hold on |yes |okay |um |)let me (think|check|see|look|have a look|find it|ask|think about it|double check)
    - (hold on |)(let me|I need to|I have to|I'll just) (check|get|find|grab|ask|look at) my (calendar|diary|card|wife|husband|pen|notes|schedule|partner)
    - (I need a moment|I need a minute|I need more time|I'm thinking|I'm just checking|not so fast|stay on the line|don't hang up)

help:
  means: help
  draws: 100
  say:
    - (help|help me|help please|I need help|I need some help|can you help|can you help me)
    - what (can|do|should) I (say|do|ask)( here| now| you|)
    - what (can you do|can you help with|can you help me with|do you do|are my options|are the options|are my choices|do you mean|do you need)
    - how does (this|it) work
    - (I'm|I am) (lost|confused|stuck)
    - I don't (understand|get it|know what to say|know what to do|understand the question)
    - (what am I supposed to say|can you explain|explain that|give me an example|instructions)

operator:
  means: operator
  draws: 150
  say:
    - (operator|agent|representative|human|customer service|a person|real person|live agent|receptionist|supervisor)( please|)
    - (oh |okay |right |well |fine |just |)(operator|a person|an agent)( then| then please| it is|)
    - (no |)(can I|could I|I want to|I'd like to|I need to|let me|may I|I'd rather) (speak|talk) (to|with) (an operator|an agent|a human|a human being|a person|a real person|someone|somebody|someone real|a representative|a manager|your supervisor|a member of staff|customer service)( please|)
    - (get me|give me|I want|I need|put me through to|transfer me to|connect me to|connect me with|pass me to) (an operator|the operator|an agent|a human|a person|a real person|a live person|someone|somebody|a representative|the manager|reception|the front desk)
    - (transfer me|put me through|can you transfer me)
    - is there (a human|a person|a real person|someone|anybody) (there |)I can (talk|speak) to
    - I don't want to (talk|speak) to a (machine|robot|computer)

reqalts:
  means: reqalts
  after: [offer, select, question, read_back]
  draws: 100
  say:
    - (is there |do you have |have you got |)(anything|something) (else|different)( available|)
    - what else (is there|do you have|have you got|is available)
    - (are there |do you have |)any (others|other options|other ones|alternatives|other choices|more options)
    - (can I have |give me |how about |show me |try |I'd like |)(another|a different|some other) (one|option)
    - what (other {thing} |others |other options |alternatives )(are there|do you have)
    - (next|next one|the next one|what's next)

reqmore:
  means: reqmore
  after: [offer, select]
  draws: 60
  say:
    - (can you |)tell me more( about it| about that|)
    - (can you |)tell me (a bit |)about (it|that|them|that one)
    - (give me|can you give me|let me have|I'd like|what are) (the|some) details
    - (can I have |I'd like |)more (details|information|info)( please|)

pick:
  after: [select]
  draws: 330
  say:
    - "{ordinal}"
    - the {ordinal}( one| option| one please|)
    - (I'll take|I'd like|I want|give me|let's do|let's go with|I'll go with|I prefer|book|can I have|we'll take|yes|okay|um) the {ordinal}( one| option| {thing}|)( please|)
    - (the |){ordinal} (one|option|choice)( is fine| sounds good| works| is better| please|)
    - (option|number|choice) {cardinal}( please|)

# These pick an option wherever they are said; a bare "the second" may be a date.
pick_again:
  after: [read_back, question, confirm, offer, request]
  draws: 60
  say:
    - (actually |sorry |{negate} |)(I'll take |I meant |I wanted |make it |)the {ordinal} (one|option)( instead|)

ordinal:
  say: ["{first}", "{first}", "{second}", "{second}", "{third}", "{third}", "{last}", "{high_ordinal}", "{high_ordinal}"]
high_ordinal: {say: ["{fourth}", "{fifth}", "{sixth}", "{seventh}", "{eighth}", "{ninth}"]}
first: {means: choose=1, say: [first, first, first, former]}
second: {means: choose=2, say: [second]}
third: {means: choose=3, say: [third]}
fourth: {means: choose=4, say: [fourth]}
fifth: {means: choose=5, say: [fifth]}
sixth: {means: choose=6, say: [sixth]}
seventh: {means: choose=7, say: [seventh]}
eighth: {means: choose=8, say: [eighth]}
ninth: {means: choose=9, say: [ninth]}
last: {means: choose=last, say: [last, last, latter, final]}
cardinal: {say: ["{one}", "{two}", "{three}"]}
one: {means: choose=1, say: [one]}
two: {means: choose=2, say: [two]}
three: {means: choose=3, say: [three]}

earlier:
  means: choose=earlier
  after: [select, select, offer, question, read_back]
  draws: 100
  say:
    - (I'll take |I'd like |give me |book |let's have |I'll go for |)the (earlier|earliest|early|sooner) (one|option|{thing})( please|)
    - ({negate} |)(is there |do you have |have you got |I need |I'd like |)(anything|something|one) (a bit |a little |)(earlier|sooner|before that|before then)
    - (can I go |can we make it |could it be |make it |a bit |)(earlier|sooner)( please| than that| in the day|)
    - (is there |what about |how about |I'd prefer )an earlier (one|{thing})
    - (that's|it's|those are) (too|a bit|a bit too|way too) late( for me|)

later:
  means: choose=later
  after: [select, select, offer, question, read_back]
  draws: 100
  say:
    - (I'll take |I'd like |give me |book |let's have |I'll go for |)the (later|latest|late) (one|option|{thing})( please|)
    - ({negate} |)(is there |do you have |have you got |I need |I'd like |)(anything|something|one) (a bit |a little |)(later|after that|afterwards)
    - (can I go |can we make it |could it be |make it |a bit |)later( please| than that| in the day|)
    - (is there |what about |how about |I'd prefer )a later (one|{thing})
    - (that's|it's|those are) (too|a bit|a bit too|way too) (early|soon)( for me|)

cheaper:
  means: choose=cheaper
  after: [select, select, offer, question, read_back]
  draws: 90
  say:
    - (I'll take |I'd like |give me |book |let's have |I'll go for |)the (cheaper|cheapest|cheap|less expensive|least expensive|lowest priced) (one|option|{thing})( please|)
    - ({negate} |)(is there |do you have |have you got |I need |I'd like |)(anything|something|one) (a bit |)(cheaper|less expensive|more affordable|for less)
    - (whichever|whatever|the one that) (is cheaper|is cheapest|costs less|costs the least)
    - (cheaper|cheapest|the cheapest|the cheaper)( please|)
    - (that's|it's) (too|a bit too|way too) (expensive|much|pricey|dear)
