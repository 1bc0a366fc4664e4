# Model-written. `same` asks the question in other words; `near` asks another in much the same words.
questions:
  Do you have a loyalty scheme?:
    same: [is there a loyalty scheme, do you do a rewards programme, can I collect points with you, have you got a loyalty card, is there anything for regular customers]
    near: [do you have a referral scheme, do you have a pension scheme for staff, how do I leave the loyalty scheme]
  Is there somewhere to lock my bike?:
    same: [where can I lock up my bike, have you got a bike rack, can I leave my bicycle outside, is there anywhere I can lock a bike, is there cycle parking]
    near: [is there somewhere to lock my luggage, can I rent a bike, is there somewhere to fix my bike]
  Do you have air conditioning?:
    same: [is the place air conditioned, have you got aircon, is it cool inside in this heat, "hi, I was wondering if you have air conditioning", is there AC]
    near: [do you have heating, do you have an air purifier, can you turn the air conditioning off]
  Can I get a VAT receipt?:
    same: [do you give VAT receipts, could I have a receipt with the VAT on it, I need a tax invoice for my expenses, can you do me a VAT invoice, will I get a receipt showing VAT]
    near: [can I get a gift receipt, what is your VAT number, can I get a refund without a receipt]
  Does anyone there speak Spanish?:
    same: [do you speak Spanish, is there a Spanish speaker on the staff, can somebody help me in Spanish, do any of your staff speak Spanish, does anybody speak Spanish there]
    near: [does anyone there speak Polish, does anyone there know sign language, is the owner Spanish]
  Are you on Instagram?:
    same: [do you have an Instagram, what's your Instagram handle, can I follow you on Instagram, where do I find you on Insta, have you got an Instagram page]
    near: [are you on Facebook, are you on the high street, can I post your photo on Instagram]
  Do you sponsor local charities?:
    same: [would you sponsor our charity, do you donate to local causes, could you give a prize for our charity raffle, do you support any charities, we're a local charity looking for sponsors]
    near: [do you sponsor work visas, are you a charity, do you use local suppliers]
  Is there a hearing loop?:
    same: [do you have a hearing loop, have you got an induction loop for hearing aids, is there a loop system for the hard of hearing, will my hearing aid loop work there, is a hearing loop available]
    near: [is there a lift, do you do hearing tests, I lost my hearing aid there]
  Can I smoke outside?:
    same: [is there a smoking area, am I allowed to smoke outside, where can I have a cigarette, is smoking allowed out front, can we smoke outside]
    near: [can I smoke inside, can I vape outside, can I wait outside]
  Who owns the business?:
    same: [who is the owner, who's it owned by, whose business is it, can you tell me who owns the place, who are the proprietors]
    near: [who owns the building, is the business for sale, who started the business]
  Do you take work experience students?:
    same: [can my son do work experience with you, do you offer work placements, do you take students on work experience, are there any internships, could I do my school placement there]
    near: [do you take student cards, how much experience do your staff have, do students work there]
  Is there a cash machine nearby?:
    same: [where's the nearest ATM, is there a cashpoint close by, can I get cash out anywhere near you, is there a cash machine near you, any ATMs around there]
    near: [is there a pharmacy nearby, is there a vending machine, is there a bus stop nearby]
own:
  cafe: [a flat white to go, can I pay cash, do you have oat milk, what's in the muffin, is there wifi, where are you, an iced latte with no sugar, are you open on Sunday, I'm allergic to nuts, can I speak to the owner, that's all thanks, how much is a cappuccino]
  salon: [can I get a trim tomorrow, do you take cash, who is working on Friday, is there parking nearby, I need to move my appointment, how long does a colour take, is anyone free at three, where are you, cancel my booking, can I speak to someone, what time do you close, I'd like a blow dry]
  restaurants: [is there a Spanish restaurant, a table for two outside, somewhere nearby and cheap, I'd like to book a table, do you have anything Italian, what's the address, can I cancel my table, we're a party of eight, is there anywhere in the north, "no thanks", can I talk to a person, what's the phone number]
