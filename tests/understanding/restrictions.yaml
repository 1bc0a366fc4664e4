# What callers must not be given, each with the words that its note has to keep. Model-written.
"I am allergic to fish": fish
"please make sure there's no nuts anywhere near it": nuts
"my son has a severe peanut allergy": peanut
"I can't have almond milk": almond milk
"it must not contain any soy": soy
"we can't eat oysters": oysters
"I'm lactose intolerant": lactose
"my wife's a coeliac": coeliac
"one of us has a fish, egg and sesame allergy": fish, egg and sesame
"I'm allergic to nuts, fish and coconut": nuts, fish and coconut
"I'm allergic to eggs. And fish.": fish
"hazelnut gives me hives": hazelnut
"seafood makes me really ill": seafood
"I react badly to cinnamon": cinnamon
"she goes into anaphylactic shock if she eats fish": fish
"it has to be nut free": nut free
"no peanuts please": peanuts
"nothing with gluten in it": gluten
"keep it away from sesame": sesame
"I'm not supposed to eat fish": fish
"my doctor told me to avoid caramel": caramel
"I have to stay away from soy milk": soy milk
"dairy doesn't agree with me": dairy
"I carry an epipen for shellfish": shellfish
"there can't be any honey in it": honey
"I'm very sensitive to coconut": coconut
"he isn't allowed to have chocolate": chocolate
"no fish, I'm allergic": fish
"almond milk, I'm allergic to that": almond milk
"peanuts could kill my daughter": peanuts
"I don't tolerate oat milk": oat milk
"can you leave out the walnuts": walnuts
"i have a seafood allergy": seafood
"I can't do gluten": gluten
"it shouldn't have any traces of egg": egg
"I'm allergic to penicillin and latex": penicillin and latex
"I can't have a mocha, a latte or a cookie": a mocha, a latte or a cookie
"I'm allergic to soy so no Chinese": soy
"shellfish is a big problem for me": shellfish
"I get a rash from sushi": sushi
"just so you know, my little boy is deathly allergic to cashews": cashews
"we've got a guest who can't be anywhere near shellfish": shellfish
"fish is a no go for my husband, he ends up in hospital": fish
"please don't let it touch anything with sesame": sesame
"I've an intolerance to soy milk": soy milk
"my throat closes up if I eat coconut": coconut
"absolutely no dairy": dairy
"I'm on a strict gluten-free diet": gluten-free
"hazelnut and I don't get along": azelnut
"I'm not able to eat curry": curry
"she had a reaction to the honey last time": honey
"it mustn't have vanilla in it": vanilla
"oysters will put me in the ER": oysters
"I am unable to digest whole milk": whole milk
"nut allergy": nut
"Peanuts and tree nuts are dangerous for him.": eanuts and tree nuts
"could you make sure the kitchen keeps eggs out of it": eggs
"I need it to be free from wheat": wheat
"my daughter breaks out in hives from cinnamon": cinnamon
"I really cannot have any caffeine": caffeine
"we don't eat pork or seafood": pork or seafood
"one of the kids is anaphylactic to milk": milk
"I've been told to cut out sugar because I'm diabetic": sugar
"fish allergy here, so be careful": fish
"I must never be given codeine": codeine
"almond milk is bad for me": almond milk
"I'm allergic to a lot of things, mainly fish and oat milk": fish and oat milk
"anything but fish, it makes me sick": fish
"it can't come into contact with peanuts": peanuts
"my mum is gluten intolerant and my dad can't eat steak": steak
"i cant eat pizza or pasta cause of the wheat": pizza or pasta
"soy triggers my asthma": soy
"there should be zero nuts in it": nuts
"I have celiac disease": celiac
"caramel sets off my allergies": caramel
"is it okay for someone who's allergic to fish?": fish
"heads up, I've got a pretty nasty reaction to anything with sesame": sesame
"my partner can't go near prawns": prawns
"please, nothing that's been near peanuts": peanuts
"I'm highly allergic to coconut milk": coconut milk
"fish doesn't sit well with her": fish
"we need a nut-free table": nut-free
"I can't risk any gluten": gluten
"cinnamon brings me out in a rash": cinnamon
"he is intolerant of oat milk": oat milk
"don't give me anything containing eggs": eggs
"my stomach can't handle curry": curry
"it cannot contain caramel or honey": caramel or honey
"I'm off dairy on doctor's orders": dairy
"seafood could be fatal for my son": seafood
"I mustn't drink soy milk": soy milk
"if I eat fish I stop breathing": fish
"there's a wheat allergy in our group": wheat
"she can't take ibuprofen": ibuprofen
"I'm not meant to have vanilla": vanilla
"chocolate is poison to me": chocolate
