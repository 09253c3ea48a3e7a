package dev.gamebase.local.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectNamesTest {
    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            liars-dice,          liars-dice, liarsdice, LiarsDice
            Liar's  Dice!,       liars-dice, liarsdice, LiarsDice
            LiarsDice,           liars-dice, liarsdice, LiarsDice
            .café_2,             cafe-2,     cafe2,     Cafe2
            2048,                my-2048,    my2048,    My2048
            class,               my-class,   myclass,   MyClass
            null,                my-null,    mynull,    MyNull
            java,                my-java,    myjava,    MyJava
            game,                my-game,    mygame,    MyGame
            test,                my-test,    mytest,    MyTest
            state,               my-state,   mystate,   MyState
            string,              my-string,  mystring,  MyString
            囲碁,                my-game,    mygame,    MyGame
            a-very-long-name-that-goes-past-its-end-here, a-very-long-name-that-goes-past-its-end, \
            averylongnamethatgoespastitsend, AVeryLongNameThatGoesPastItsEnd
            """)
    void anyFolderGivesValidNames(String folder, String game, String javaPackage, String javaClass) {
        assertThat(ProjectNames.of(folder, Project.sources()))
                .isEqualTo(new ProjectNames(game, javaPackage, javaClass));
    }
}
