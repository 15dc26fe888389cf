// An object grows one older with each young pause that it survives, and is promoted by the pause that finds it at the
// tenuring threshold: the 16th, or the 2nd with -XX:MaxTenuringThreshold=1. Watch 384 KB move down the age table.
//
//   tenure -Xms20M -Xmx20M -Xmn10M -XX:SurvivorRatio=8 -Xlog:gc+heap,gc+age=trace Ageing
public class Ageing {
    public static void main(String[] args) {
        byte[] survivor = new byte[384 * 1024];
        // Eden holds only one of these, so each but the first causes a young pause.
        for (int i = 0; i < 18; i++) {
            byte[] garbage = new byte[5 * 1024 * 1024];
            garbage = null;
        }
    }
}
