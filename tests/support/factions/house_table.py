"""A GM's own class table, so that no test's count of dice or coins depends on the tuning of the default."""

from factions.rules.classes import ClassTable, table_of

HOUSE_TABLE: ClassTable = table_of(
    {
        "gopokid": (20, 1, 1, 0, 0),
        "supporter": (30, 2, 0, 2, 0),
        "follower": (40, 2, 1, 4, 0),
        "bandit": (45, 4, 2, 0, 0),
        "fighter": (40, 5, 0, 0, 0),
        "engineer": (60, 4, 1, 2, 0),
        "analyst": (70, 1, 0, 8, 1),
    }
)

PLAIN = """\
class,price,force,robbery,investigation,sponsors
gopokid,20,1,1,0,0
supporter,30,2,0,2,0
follower,40,2,1,4,0
bandit,45,4,2,0,0
fighter,40,5,0,0,0
engineer,60,4,1,2,0
analyst,70,1,0,8,1
"""
RUSSIAN = """\
sep=;
Классы, редакция 2;;;;;;;
;;;;;;;
;Стоимость (монет);КЛАСС;;Сила;Грабеж;Спонсоры;Расследование;Заметки
;70,00;Аналитик;;1;0;1;8;"дорого; зато умён"
;20;гопокид;;1;1;0;0
;30;Сторонники;;2;0;0;2
;;;;;;;
;40;Последователь;;2;1;0;4
;45;Бандит;;4;2;0;0
;40;Боец;;5;0;0;0
;60;Инженер;;4;1;0;2
Утверждено мастером
"""
