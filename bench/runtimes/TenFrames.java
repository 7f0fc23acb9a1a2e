/** Calls the native loop of the library named by its argument from ten frames down. */
public class TenFrames {
    static native void serve();

    static void dispatch() { runModel(); }
    static void runModel() { forward(); }
    static void forward() { applyLayer(); }
    static void applyLayer() { convolve(); }
    static void convolve() { allocateOutput(); }
    static void allocateOutput() { newArray(); }
    static void newArray() { newBuffer(); }
    static void newBuffer() { serve(); }

    public static void main(String[] arguments) {
        System.load(arguments[0]);
        dispatch();
    }
}
